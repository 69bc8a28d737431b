program Permutations;
type
  TNumbers = set of 1..9;
var
  N: Integer;

procedure Extend(const Start: string; Left: TNumbers);
var
  I: Integer;
begin
  if Left = [] then
    WriteLn(Copy(Start, 2, 255));
  for I := 1 to N do
    if I in Left then
      Extend(Start + ' ' + Chr(Ord('0') + I), Left - [I]);
end;

begin
  Read(N);
  Extend('', [1..N]);
end.
