program Coins;
var
  N, Y: LongInt;
begin
  Read(N);
  for Y := 0 to N div 5 do
    if (N - 5 * Y) mod 3 = 0 then
      WriteLn((N - 5 * Y) div 3, ' ', Y);
end.
