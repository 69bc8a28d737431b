program Subsets;
var
  Chosen: array[0..20] of Integer;
  N, K: Integer;

procedure Choose(Place: Integer);
var
  I: Integer;
begin
  if Place > K then
  begin
    for I := 1 to K - 1 do
      Write(Chosen[I], ' ');
    WriteLn(Chosen[K]);
  end
  else
    for I := Chosen[Place - 1] + 1 to N - K + Place do
    begin
      Chosen[Place] := I;
      Choose(Place + 1);
    end;
end;

begin
  Read(N, K);
  Chosen[0] := 0;
  Choose(1);
end.
