{ Wrong: it forgets that the board has edges. }
program KnightMoves;
var
  H, V, X, Y: Integer;
begin
  Read(H, V);
  for X := -2 to 2 do
    for Y := -2 to 2 do
      if Abs(X * Y) = 2 then
        WriteLn(H + X, ' ', V + Y);
end.
