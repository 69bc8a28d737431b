program KnightMoves;
const
  Across: array[1..8] of Integer = (2, 1, -1, -2, -2, -1, 1, 2);
  Along: array[1..8] of Integer = (-1, -2, -2, -1, 1, 2, 2, 1);
var
  H, V, I: Integer;
begin
  Read(H, V);
  for I := 1 to 8 do
    if (H + Across[I] >= 1) and (H + Across[I] <= 8) and (V + Along[I] >= 1) and (V + Along[I] <= 8) then
      WriteLn(H + Across[I], ' ', V + Along[I]);
end.
