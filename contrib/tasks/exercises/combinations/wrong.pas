{ Wrong: the product overflows before it is divided. }
program Combinations;
var
  M, N, I: Integer;
  Ways: Int64;
begin
  Read(M, N);
  Ways := 1;
  for I := 1 to M do
    Ways := Ways * (N - I + 1);
  for I := 1 to M do
    Ways := Ways div I;
  WriteLn(Ways);
end.
