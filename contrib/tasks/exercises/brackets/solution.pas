program Brackets;
var
  N: Integer;

procedure Extend(const Start: string; Open: Integer);
begin
  if (Open < 0) or (Open > N - Length(Start)) then
    Exit;
  if Length(Start) = N then
    WriteLn(Start)
  else
  begin
    Extend(Start + '(', Open + 1);
    Extend(Start + ')', Open - 1);
  end;
end;

begin
  Read(N);
  Extend('', 0);
end.
