{ Wrong: it lists only the runs of neighbouring numbers. }
program Subsets;
var
  N, K, I, J: Integer;
begin
  Read(N, K);
  for I := 0 to N - K do
  begin
    for J := 1 to K do
      Write(I + J, ' ');
    WriteLn;
  end;
end.
