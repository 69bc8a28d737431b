{ Wrong: it looks only along the rows, and takes an upright ship for several small ones. }
program Ships;
var
  Count: array[0..4] of Integer;
  Row, Column, Cell, Size: Integer;
begin
  for Row := 1 to 10 do
  begin
    Size := 0;
    for Column := 1 to 10 do
    begin
      Read(Cell);
      if Cell = 0 then
        Inc(Count[Size]);
      Size := Cell * (Size + 1);
    end;
    Inc(Count[Size]);
  end;
  WriteLn(Count[1], ' ', Count[2], ' ', Count[3], ' ', Count[4]);
end.
