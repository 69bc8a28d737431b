{ For each c, a goes up and b comes down until they meet. }
program Triples;
var
  N, A, B, C: LongInt;
begin
  Read(N);
  for C := 1 to N do
  begin
    A := 1;
    B := C - 1;
    while A < B do
    begin
      if A * A + B * B = C * C then
        WriteLn(A, ' ', B, ' ', C);
      if A * A + B * B < C * C then
        Inc(A)
      else
        Dec(B);
    end;
  end;
end.
