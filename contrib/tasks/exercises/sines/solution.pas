program Sines;
var
  X, Bound: Double;
begin
  Read(X, Bound);
  repeat
    X := Sin(X);
    WriteLn(X:0:9);
  until Abs(X) < Bound;
end.
