{ Pascal's triangle, one row at a time. }
program Combinations;
var
  Row: array[0..60] of Int64;
  M, N, I, J: Integer;
begin
  Read(M, N);
  for I := 0 to N do
  begin
    Row[I] := 1;
    for J := I - 1 downto 1 do
      Inc(Row[J], Row[J - 1]);
  end;
  WriteLn(Row[M]);
end.
