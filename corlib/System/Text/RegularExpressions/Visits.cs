using System.Collections.Generic;

namespace System.Text.RegularExpressions
{
    /// <summary>The positions that each repetition has been at during one search. The search has not ended, so all
    /// that follows from each of them has failed or is still being tried, and a second visit can give up at once. So
    /// ".*error" reads a long line once, and not once from each character. This is the selective memoisation of Davis,
    /// Servant and Lee (2021).</summary>
    internal sealed class Visits
    {
        private const int WordBits = 64;

        // For each instruction, a bit for each position. Positions on both sides of the origin take turns, so the
        // size follows how far the search has gone and not how long the text is.
        private readonly ulong[][] _seen;
        private readonly int _origin;

        // The visits made inside the looks and atomic groups that are running.
        private readonly List<KeyValuePair<int, int>> _recent = new List<KeyValuePair<int, int>>();

        public Visits(int instructionCount, int origin)
        {
            _seen = new ulong[instructionCount][];
            _origin = origin;
        }

        public int RecentCount => _recent.Count;

        /// <summary>Rules out each repetition after which a capture or a count could decide the match.</summary>
        public static void ChooseRepetitions(Instruction[] code)
        {
            bool readsCaptures = Array.Exists(code, step => step.Step == Step.Reference || step.Step == Step.IfGroup);
            bool followsCapture = false;
            int countedDepth = 0;
            var loops = new Stack<int>();
            for (int place = 0; place < code.Length; place++)
            {
                while (loops.Count != 0 && place >= loops.Peek() + code[loops.Peek()].Offset)
                {
                    countedDepth -= IsCounted(code[loops.Pop()]) ? 1 : 0;
                }
                Instruction step = code[place];
                followsCapture |= step.Step == Step.Mark;
                if ((step.Step == Step.Many || step.Step == Step.LoopTest) && step.Maximum == int.MaxValue)
                {
                    step.IsMemoizable = countedDepth == 0 &&
                        !(readsCaptures && (followsCapture || loops.Count != 0 || step.Step == Step.LoopTest));
                    step.PassStartRegister = loops.Count != 0 ? code[loops.Peek()].Register + 1 : -1;
                }
                if (step.Step == Step.LoopTest)
                {
                    loops.Push(place);
                    countedDepth += IsCounted(step) ? 1 : 0;
                }
            }
        }

        /// <summary>Records a visit, and says whether it is the first.</summary>
        public bool Add(int place, int position, bool isNested)
        {
            uint index = IndexOf(position);
            if (_seen[place] == null || index / WordBits >= _seen[place].Length)
            {
                Array.Resize(ref _seen[place], 2 * (int)(index / WordBits) + 1);
            }
            ref ulong word = ref _seen[place][index / WordBits];
            ulong bit = 1UL << (int)(index % WordBits);
            if ((word & bit) != 0)
            {
                return false;
            }
            word |= bit;
            if (isNested)
            {
                _recent.Add(KeyValuePair.Create(place, position));
            }
            return true;
        }

        /// <summary>Ends a look or an atomic group that began when RecentCount was first. If it matched, its visits
        /// say nothing about failure, and are forgotten.</summary>
        public void EndNested(int first, bool hasMatched)
        {
            for (int i = first; hasMatched && i < _recent.Count; i++)
            {
                uint index = IndexOf(_recent[i].Value);
                _seen[_recent[i].Key][index / WordBits] &= ~(1UL << (int)(index % WordBits));
            }
            _recent.SetCount(first);
        }

        /// <summary>Whether one pass of the loop can be followed by something that another cannot.</summary>
        private static bool IsCounted(Instruction loop) =>
            loop.Minimum > 1 || (loop.Maximum > 1 && loop.Maximum != int.MaxValue);

        private uint IndexOf(int position) =>
            position >= _origin ? 2 * (uint)(position - _origin) : 2 * (uint)(_origin - position) - 1;
    }
}
