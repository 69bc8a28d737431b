{ Wrong: it divides the total weight, as if loads could be cut. }
program Loads;
var
  Count, Capacity, Weight, I: LongInt;
  Total: Int64;
begin
  Read(Count, Capacity);
  Total := 0;
  for I := 1 to Count do
  begin
    Read(Weight);
    Inc(Total, Weight);
  end;
  WriteLn((Total + Capacity - 1) div Capacity);
end.
