program Loads;
var
  Count, Capacity, Weight, Aboard, Trips, I: LongInt;
begin
  Read(Count, Capacity);
  Aboard := 0;
  Trips := 1;
  for I := 1 to Count do
  begin
    Read(Weight);
    if Aboard + Weight > Capacity then
    begin
      Inc(Trips);
      Aboard := 0;
    end;
    Inc(Aboard, Weight);
  end;
  WriteLn(Trips);
end.
