// A sample entry in C#. doc.html explains the method.
static class Shifting
{
    static void Main()
    {
        var puzzle = new Puzzle();
        Lines.Straighten(puzzle);
        if (Belt.Pays(puzzle))
            Belt.ThreePasses(puzzle);
        Cycles.Solve(puzzle);
        puzzle.Close();
    }
}
