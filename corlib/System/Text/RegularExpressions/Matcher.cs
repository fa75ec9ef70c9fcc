using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Text.RegularExpressions
{
    /// <summary>Runs a compiled pattern by backtracking. Each change to a register is logged beside the choices, so
    /// that going back undoes it.</summary>
    internal sealed class Matcher
    {
        private const int StepsPerClockCheck = 4096;

        // Most searches end sooner than this, and would gain nothing from recording where they have been.
        private const int StepsBeforeMemoizing = 64;

        private readonly Instruction[] _code;
        private readonly string _text;
        private readonly long _deadline;
        private readonly int _low;
        private readonly int _high;
        private readonly int _origin;

        // After the pattern's own come the number of captures, and each group's latest capture plus one.
        private readonly int[] _registers;

        private readonly int _captureCountRegister;
        private readonly List<Captured> _captures = new List<Captured>();
        private Frame[] _frames = new Frame[16];
        private int _depth;
        private int _stepCount;
        private int _nesting;
        private Visits _visits;

        public Matcher(PatternCompiler pattern, string text, int low, int high, int origin, int timeout)
        {
            _code = pattern.Code;
            _text = text;
            _low = low;
            _high = high;
            _origin = origin;
            _deadline = timeout == Timeout.Infinite ? long.MaxValue : Environment.TickCount64 + timeout;
            _captureCountRegister = pattern.RegisterCount;
            _registers = new int[pattern.RegisterCount + 1 + pattern.GroupNames.Count];
        }

        private enum FrameKind
        {
            Undo,
            Choice,
            Retry,
        }

        /// <summary>Returns the other end of a match that begins at start or further on, or -1.</summary>
        public int Search(ref int start, int direction)
        {
            Instruction first = Array.Find(_code, instruction => instruction.Step != Step.Mark);
            bool isNeeded = first.Step == Step.One || (first.Step == Step.Many && first.Minimum > 0);
            for (; start >= _low && start <= _high; start += direction)
            {
                int end = isNeeded && !Fits(first, start) ? -1 : Run(0, start);
                if (end >= 0)
                {
                    return end;
                }
            }
            return -1;
        }

        /// <summary>The start and the end of each of a group's captures, in order.</summary>
        public int[] CapturesOf(int group)
        {
            var bounds = new List<int>();
            for (int link = Latest(group); link != 0; link = _captures[link - 1].Previous)
            {
                bounds.Add(_captures[link - 1].End);
                bounds.Add(_captures[link - 1].Start);
            }
            bounds.Reverse();
            return bounds.ToArray();
        }

        private int Latest(int group) => _registers[_captureCountRegister + 1 + group];

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool Fits(Instruction step, int position) => step.Direction > 0 ? position < _high &&
            step.Set.Contains(_text[position]) : position > _low && step.Set.Contains(_text[position - 1]);

        private void Push(FrameKind kind, int place, int value, int limit = 0)
        {
            if (_depth == _frames.Length)
            {
                Array.Resize(ref _frames, checked(2 * _depth));
            }
            _frames[_depth++] = new Frame { Kind = kind, Place = place, Value = value, Limit = limit };
        }

        private void Set(int register, int value)
        {
            Push(FrameKind.Undo, register, _registers[register]);
            _registers[register] = value;
        }

        private int Run(int next, int position)
        {
            for (int floor = _depth; _code[next].Step != Step.Accept;)
            {
                int offset = Execute(next, ref position);
                next += offset;
                if (offset == 0 && !Backtrack(floor, out next, out position))
                {
                    return -1;
                }
            }
            return position;
        }

        /// <summary>Returns how far on the next instruction is, or 0 on failure.</summary>
        private int Execute(int place, ref int position)
        {
            Instruction step = _code[place];
            switch (step.Step)
            {
                case Step.One:
                    position += step.Direction;
                    return Fits(step, position - step.Direction) ? 1 : 0;
                case Step.Many:
                    return Many(place, ref position) ? 1 : 0;
                case Step.Anchor:
                    return IsAt(step.Anchor, position) ? 1 : 0;
                case Step.Reference:
                    return Repeats(step, ref position) ? 1 : 0;
                case Step.Fork:
                    Push(FrameKind.Choice, place + step.Offset, position);
                    return 1;
                case Step.Jump:
                    return step.Offset;
                case Step.Mark:
                    Set(step.Register, position);
                    return 1;
                case Step.Capture:
                    Capture(step.Group, _registers[step.Register], position);
                    return 1;
                case Step.LoopStart:
                case Step.LoopEnter:
                    Set(step.Register, step.Step == Step.LoopStart ? 0 : _registers[step.Register] + 1);
                    Set(step.Register + 1, step.Step == Step.LoopStart ? -1 : position);
                    return 1;
                case Step.LoopTest:
                    return Loop(place, position);
                case Step.Atomic:
                    return (position = RunAtomically(place + 1, position)) >= 0 ? step.Offset : 0;
                case Step.Look:
                    return (RunAtomically(place + 1, position) >= 0) != step.IsVariant ? step.Offset : 0;
                case Step.IfLook:
                    return RunAtomically(place + 1, position) >= 0 ? step.Minimum : step.Offset;
                default:
                    return Latest(step.Group) != 0 ? 1 : step.Offset;
            }
        }

        private bool Backtrack(int floor, out int next, out int position)
        {
            if (++_stepCount % StepsPerClockCheck == 0 && Environment.TickCount64 > _deadline)
            {
                throw new RegexMatchTimeoutException();
            }
            if (_stepCount == StepsBeforeMemoizing && _visits == null)
            {
                _visits = new Visits(_code.Length, _origin);
            }
            while (_depth > floor)
            {
                Frame frame = _frames[--_depth];
                next = frame.Place;
                position = frame.Value;
                if (frame.Kind == FrameKind.Choice)
                {
                    return true;
                }
                if (frame.Kind == FrameKind.Undo)
                {
                    _registers[frame.Place] = frame.Value;
                }
                else if (!_code[next].IsVariant ||
                    (Fits(_code[next], position) && IsFirstVisit(next, position + _code[next].Direction)))
                {
                    position += _code[next].IsVariant ? _code[next].Direction : -_code[next].Direction;
                    if (position != frame.Limit)
                    {
                        Push(FrameKind.Retry, next, position, frame.Limit);
                    }
                    next++;
                    return true;
                }
            }
            next = position = 0;
            return false;
        }

        /// <summary>Forgets the choices that the run leaves, but not how to undo it.</summary>
        private int RunAtomically(int next, int position)
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            int kept = _depth;
            int firstVisit = _visits?.RecentCount ?? 0;
            _nesting++;
            int end = Run(next, position);
            _nesting--;
            _visits?.EndNested(firstVisit, end >= 0);
            for (int i = kept; i < _depth; i++)
            {
                if (_frames[i].Kind == FrameKind.Undo)
                {
                    _frames[kept++] = _frames[i];
                }
            }
            _depth = kept;
            return end;
        }

        /// <summary>False means that the repetition at place has been at that position before, to no avail.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool IsFirstVisit(int place, int position) => _visits == null || Visit(place, position);

        // A pass that is still empty would end its loop, which another visit to the same position might not.
        private bool Visit(int place, int position)
        {
            Instruction step = _code[place];
            return !step.IsMemoizable ||
                (step.PassStartRegister >= 0 && _registers[step.PassStartRegister] == position) ||
                _visits.Add(place, position, _nesting != 0);
        }

        private bool Many(int place, ref int position)
        {
            Instruction step = _code[place];
            int start = position;
            int count = 0;
            for (; count < step.Minimum && Fits(step, position); count++)
            {
                position += step.Direction;
            }
            if (count < step.Minimum || !IsFirstVisit(place, position))
            {
                return false;
            }
            for (int most = step.IsVariant ? 0 : step.Maximum; count < most && Fits(step, position) &&
                IsFirstVisit(place, position + step.Direction); count++)
            {
                position += step.Direction;
            }
            int limit = start + step.Direction * (step.IsVariant ? Math.Min(step.Maximum, _text.Length) : step.Minimum);
            if (position != limit)
            {
                Push(FrameKind.Retry, place, position, limit);
            }
            return true;
        }

        /// <summary>A pass that matched nothing is the last.</summary>
        private int Loop(int place, int position)
        {
            Instruction step = _code[place];
            int count = _registers[step.Register];
            if (count < step.Minimum)
            {
                return 1;
            }
            if (count >= step.Maximum || position == _registers[step.Register + 1])
            {
                return step.Offset;
            }
            if (!IsFirstVisit(place, position))
            {
                return 0;
            }
            Push(FrameKind.Choice, place + (step.IsVariant ? 1 : step.Offset), position);
            return step.IsVariant ? step.Offset : 1;
        }

        private void Capture(int group, int from, int to)
        {
            int count = _registers[_captureCountRegister];
            _captures.SetCount(count);
            _captures.Add(new Captured { Start = Math.Min(from, to), End = Math.Max(from, to),
                Previous = Latest(group) });
            Set(_captureCountRegister, count + 1);
            Set(_captureCountRegister + 1 + group, count + 1);
        }

        private bool Repeats(Instruction step, ref int position)
        {
            if (Latest(step.Group) == 0)
            {
                return false;
            }
            Captured earlier = _captures[Latest(step.Group) - 1];
            int length = earlier.End - earlier.Start;
            int start = step.Direction > 0 ? position : position - length;
            position += step.Direction * length;
            return start >= _low && length <= _high - start &&
                string.Compare(_text, start, _text, earlier.Start, length, step.IsVariant) == 0;
        }

        private bool IsAt(char anchor, int position)
        {
            switch (anchor)
            {
                case 'A':
                    return position == _low;
                case 'G':
                    return position == _origin;
                case 'z':
                    return position == _high;
                case 'Z':
                    return position == _high || (position == _high - 1 && _text[position] == '\n');
                case '^':
                    return position == _low || _text[position - 1] == '\n';
                case '$':
                    return position == _high || _text[position] == '\n';
                default:
                    return ((position > _low && CharacterSet.IsWord(_text[position - 1])) != (position < _high &&
                        CharacterSet.IsWord(_text[position]))) == (anchor == 'b');
            }
        }

        private struct Frame
        {
            public FrameKind Kind;
            public int Place;
            public int Value;
            public int Limit;
        }

        private struct Captured
        {
            public int Start;
            public int End;
            public int Previous;
        }
    }
}
