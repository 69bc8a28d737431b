{ Wrong: it lists only the rotations. }
program Permutations;
var
  N, I, J: Integer;
begin
  Read(N);
  for I := 1 to N do
  begin
    for J := 1 to N do
      Write((I + J) mod N + 1, ' ');
    WriteLn;
  end;
end.
