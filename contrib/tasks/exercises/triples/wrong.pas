{ Wrong: it knows only the multiples of 3, 4, 5. }
program Triples;
var
  N, K: LongInt;
begin
  Read(N);
  for K := 1 to N div 5 do
    WriteLn(3 * K, ' ', 4 * K, ' ', 5 * K);
end.
