{ Wrong: it compares the term itself with the bound, not its magnitude. }
program Sines;
var
  X, Bound: Double;
begin
  Read(X, Bound);
  repeat
    X := Sin(X);
    WriteLn(X:0:9);
  until X < Bound;
end.
