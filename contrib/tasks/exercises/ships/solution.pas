{ Each ship is measured from its first cell: the one with water above it and to its left. }
program Ships;
var
  Field: array[0..11, 0..11] of Integer;
  Count: array[1..4] of Integer;
  Row, Column, Size: Integer;
begin
  for Row := 1 to 10 do
    for Column := 1 to 10 do
      Read(Field[Row, Column]);
  for Row := 1 to 10 do
    for Column := 1 to 10 do
      if (Field[Row, Column] = 1) and (Field[Row - 1, Column] = 0) and (Field[Row, Column - 1] = 0) then
      begin
        Size := 1;
        if Field[Row, Column + 1] = 1 then
          while Field[Row, Column + Size] = 1 do
            Inc(Size)
        else
          while Field[Row + Size, Column] = 1 do
            Inc(Size);
        Inc(Count[Size]);
      end;
  WriteLn(Count[1], ' ', Count[2], ' ', Count[3], ' ', Count[4]);
end.
