{ A sample entry in Free Pascal. doc.html explains the method. }
program Shifting;
{$mode objfpc}

const
  MostSide = 999;
  MostColours = 99;

type
  { The rows, or the columns. The steps are between cells. }
  TAxis = record
    Lines, Size, LineStep, PlaceStep: Integer;
    Onward, Back: Char;
  end;
  TShift = record
    Axis: TAxis;
    Line, Distance: Integer;
  end;
  TNumbers = array of Integer;
  TLine = array[0..MostSide - 1] of Integer;
  TTriple = array[0..2] of Integer;

var
  Rows, Columns: TAxis;
  Width, Height, Cells: Integer;
  Board, Target: TNumbers;
  Goal: TNumbers; { the cell to which the tile in each cell is going }
  Names: array[0..MostSide - 1] of string[3];
  Answer: Text;
  Buffer: array[0..65535] of Byte;
  Started: Boolean;

function MakeAxis(Lines, Size, LineStep, PlaceStep: Integer; Onward, Back: Char): TAxis;
begin
  Result.Lines := Lines;
  Result.Size := Size;
  Result.LineStep := LineStep;
  Result.PlaceStep := PlaceStep;
  Result.Onward := Onward;
  Result.Back := Back;
end;

function LineOf(const Axis: TAxis; Cell: Integer): Integer;
begin
  Result := Cell div Axis.LineStep mod Axis.Lines;
end;

function CellAt(const Axis: TAxis; Line, Place: Integer): Integer; inline;
begin
  Result := Line * Axis.LineStep + Place * Axis.PlaceStep;
end;

{ Brings a place that is less than one round outside its line back in. }
function Wrap(const Axis: TAxis; Place: Integer): Integer; inline;
begin
  Result := Place + Axis.Size * (Ord(Place < 0) - Ord(Place >= Axis.Size));
end;

{ Writes the moves of a shift, the short way round. The caller keeps the board up to date. }
procedure WriteShift(const Axis: TAxis; Line, Distance: Integer);
var
  Letter: Char;
  I: Integer;
begin
  Distance := Wrap(Axis, Distance);
  Letter := Axis.Onward;
  if 2 * Distance > Axis.Size then
  begin
    Distance := Axis.Size - Distance;
    Letter := Axis.Back;
  end;
  for I := 1 to Distance do
  begin
    if Started then
      Write(Answer, ' ');
    Write(Answer, Letter, Names[Line]);
    Started := True;
  end;
end;

{ Gives every wrong tile the first free cell that wants its colour. }
procedure ChooseGoals;
var
  First: array[0..MostColours] of Integer;
  Next: TNumbers = nil;
  Cell: Integer;
begin
  SetLength(Next, Cells);
  FillDWord(First, Length(First), 0);
  for Cell := Cells - 1 downto 0 do
    if Board[Cell] <> Target[Cell] then
    begin
      Next[Cell] := First[Target[Cell]];
      First[Target[Cell]] := Cell;
    end;
  for Cell := 0 to Cells - 1 do
    if Board[Cell] = Target[Cell] then
      Goal[Cell] := Cell
    else
    begin
      Goal[Cell] := First[Board[Cell]];
      First[Board[Cell]] := Next[Goal[Cell]];
    end;
end;

{ Moves the tile in each cell along its line to Places[Cell]. The first line is the belt, and ends in disorder. }
procedure BeltPass(const Axis, Across: TAxis; const Places: TNumbers);
var
  Belt, Stop, First, Next: TLine;
  Line, Slot, Wait, Waited, Turned, Arriving: Integer;
begin
  for Slot := 0 to Axis.Size - 1 do
  begin
    Belt[Slot] := Board[CellAt(Axis, 0, Slot)];
    Stop[Slot] := Places[CellAt(Axis, 0, Slot)];
  end;
  Turned := 0;
  for Line := 0 to Axis.Lines - 1 do
  begin
    FillChar(First, SizeOf(First), 255);
    for Slot := 0 to Axis.Size - 1 do
    begin
      Wait := Wrap(Axis, Stop[Slot] - Wrap(Axis, Slot + Turned));
      Next[Slot] := First[Wait];
      First[Wait] := Slot;
    end;
    Waited := 0;
    for Wait := 0 to Axis.Size - 1 do
    begin
      Slot := First[Wait];
      while Slot >= 0 do
      begin
        WriteShift(Axis, 0, Wait - Waited);
        WriteShift(Across, Stop[Slot], -1);
        Waited := Wait;
        Arriving := CellAt(Axis, Wrap(Across, Line + 1), Stop[Slot]);
        Board[CellAt(Axis, Line, Stop[Slot])] := Belt[Slot];
        Belt[Slot] := Board[Arriving];
        Stop[Slot] := Places[Arriving];
        Slot := Next[Slot];
      end;
    end;
    Turned := Wrap(Axis, Turned + Waited);
  end;
  for Slot := 0 to Axis.Size - 1 do
    Board[CellAt(Axis, 0, Wrap(Axis, Slot + Turned))] := Belt[Slot];
end;

{ Picks one of the first Left tiles in each row of Pool, no two of them going to the same row. }
procedure MatchRows(const Pool: TNumbers; Left: Integer; out Picked: TLine);
var
  Owner, Tried, Wanted, Waiting: TLine;
  Count, Chosen, Row, Ousted: Integer;
begin
  for Row := 0 to Height - 1 do
  begin
    Owner[Row] := -1;
    Waiting[Row] := Row;
  end;
  for Count := Height downto 1 do
  begin
    Chosen := Random(Count); { the walks are short only if they start at random }
    Row := Waiting[Chosen];
    repeat
      Tried[Row] := Row * Width + Random(Left);
      Wanted[Row] := Cardinal(Goal[Pool[Tried[Row]]]) div Cardinal(Width);
      Row := Owner[Wanted[Row]];
    until Row < 0;
    Row := Waiting[Chosen];
    repeat
      Ousted := Owner[Wanted[Row]];
      Owner[Wanted[Row]] := Row;
      Picked[Row] := Tried[Row];
      Row := Ousted;
    until Row < 0;
    Waiting[Chosen] := Waiting[Count - 1];
  end;
end;

{ Sends every tile along its row, then its column, then its new row. }
procedure ThreePasses;
var
  Pool: TNumbers = nil;
  Places: array of TNumbers = nil;
  Picked: TLine;
  Cell, Row, Column: Integer;
begin
  ChooseGoals;
  SetLength(Pool, Cells);
  SetLength(Places, 3, Cells);
  for Cell := 0 to Cells - 1 do
    Pool[Cell] := Cell;
  for Column := Width - 1 downto 0 do
  begin
    MatchRows(Pool, Column + 1, Picked);
    for Row := 0 to Height - 1 do
    begin
      Cell := Pool[Picked[Row]];
      Pool[Picked[Row]] := Pool[Row * Width + Column];
      Places[0, Cell] := Column;
      Places[1, Row * Width + Column] := Goal[Cell] div Width;
      Places[2, Goal[Cell] div Width * Width + Column] := Goal[Cell] mod Width;
    end;
  end;
  BeltPass(Rows, Columns, Places[0]);
  BeltPass(Columns, Rows, Places[1]);
  BeltPass(Rows, Columns, Places[2]);
end;

{ Shifts the line through Triple[Which], follows the three cells, and returns the shift that undoes it. }
function SetUp(const Axis, Across: TAxis; var Triple: TTriple; Which, Distance: Integer): TShift;
var
  I: Integer;
begin
  Result.Axis := Axis;
  Result.Line := LineOf(Axis, Triple[Which]);
  Result.Distance := -Distance;
  for I := 0 to 2 do
    if LineOf(Axis, Triple[I]) = Result.Line then
      Triple[I] := CellAt(Axis, Result.Line, Wrap(Axis, LineOf(Across, Triple[I]) + Distance));
  WriteShift(Axis, Result.Line, Distance);
end;

procedure Exchange(var A, B: Integer);
var
  Kept: Integer;
begin
  Kept := A;
  A := B;
  B := Kept;
end;

{ Moves the tile in A to B, that in B to C and that in C to A, and no other. }
procedure Cycle(A, B, C: Integer);
var
  Triple: TTriple;
  Undo: array[0..3] of TShift;
  Row, Column, I: Integer;
begin
  Row := A div Width;
  Column := A mod Width;
  Triple[0] := A;
  Triple[1] := B;
  Triple[2] := C;
  Undo[3] := SetUp(Rows, Columns, Triple, 1, Ord(B mod Width = Column));
  Undo[2] := SetUp(Columns, Rows, Triple, 1, Row - Triple[1] div Width);
  Undo[1] := SetUp(Columns, Rows, Triple, 2, Ord(Triple[2] div Width = Row));
  Undo[0] := SetUp(Rows, Columns, Triple, 2, Column - Triple[2] mod Width);
  WriteShift(Columns, Column, Row - Triple[2] div Width);
  WriteShift(Rows, Row, Column - Triple[1] mod Width);
  WriteShift(Columns, Column, Triple[2] div Width - Row);
  WriteShift(Rows, Row, Triple[1] mod Width - Column);
  for I := 0 to 3 do
    WriteShift(Undo[I].Axis, Undo[I].Line, Undo[I].Distance);
  Exchange(Goal[A], Goal[B]);
  Exchange(Goal[A], Goal[C]);
end;

function GoalsAreOdd: Boolean;
var
  Order: TNumbers;
  Cell: Integer;
begin
  Result := False;
  Order := Copy(Goal);
  for Cell := 0 to Cells - 1 do
    while Order[Cell] <> Cell do
    begin
      Exchange(Order[Cell], Order[Order[Cell]]);
      Result := not Result;
    end;
end;

{ Two tiles of one colour trade goals. Failing that, a line of even length makes a move. }
procedure ChangeParity;
var
  Axis: TAxis;
  Cell, Twin: Integer;
begin
  for Cell := 1 to Cells - 1 do
    for Twin := 0 to Cell - 1 do
      if Board[Twin] = Board[Cell] then
      begin
        Exchange(Goal[Twin], Goal[Cell]);
        Exit;
      end;
  Axis := Rows;
  if Odd(Width) then
    Axis := Columns;
  WriteShift(Axis, 0, 1);
  for Cell := 1 to Axis.Size - 1 do
    Exchange(Goal[0], Goal[CellAt(Axis, 0, Cell)]);
end;

procedure SolveByCycles;
var
  A, C: Integer;
begin
  ChooseGoals;
  if GoalsAreOdd then
    ChangeParity;
  for A := 0 to Cells - 1 do
    while Goal[A] <> A do
    begin
      C := Goal[Goal[A]];
      while (C < Cells) and ((C = A) or (C = Goal[A]) or (Goal[C] = C)) do
        Inc(C);
      if C = Cells then
        Exit;
      Cycle(A, Goal[A], C);
    end;
end;

procedure ReadPuzzle;
var
  Puzzle: Text;
  Colours, Cell: Integer;
begin
  Assign(Puzzle, 'SHIFTING.INP');
  SetTextBuf(Puzzle, Buffer);
  Reset(Puzzle);
  Read(Puzzle, Width, Height, Colours);
  Cells := Width * Height;
  Rows := MakeAxis(Height, Width, Width, 1, 'R', 'L');
  Columns := MakeAxis(Width, Height, 1, Width, 'D', 'U');
  SetLength(Board, Cells);
  SetLength(Target, Cells);
  SetLength(Goal, Cells);
  for Cell := 0 to Cells - 1 do
    Read(Puzzle, Board[Cell]);
  for Cell := 0 to Cells - 1 do
    Read(Puzzle, Target[Cell]);
  Close(Puzzle);
end;

var
  I, Wrong: Integer;
begin
  ReadPuzzle;
  for I := 0 to MostSide - 1 do
    Str(I + 1, Names[I]);
  Assign(Answer, 'SHIFTING.OUT');
  SetTextBuf(Answer, Buffer);
  Rewrite(Answer);
  Wrong := 0;
  for I := 0 to Cells - 1 do
    Inc(Wrong, Ord(Board[I] <> Target[I]));
  if Int64(Wrong - 2 * Width - Height) * (Width + Height) > 12 * Cells then
    ThreePasses;
  SolveByCycles;
  WriteLn(Answer);
  Close(Answer);
end.
