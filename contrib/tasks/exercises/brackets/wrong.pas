{ Wrong: it counts the brackets, but lets one close before it is opened. }
program Brackets;
var
  N: Integer;

procedure Extend(const Start: string; Open: Integer);
begin
  if Length(Start) < N then
  begin
    Extend(Start + '(', Open + 1);
    Extend(Start + ')', Open - 1);
  end
  else if Open = 0 then
    WriteLn(Start);
end;

begin
  Read(N);
  Extend('', 0);
end.
