using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Text.RegularExpressions
{
    /// <summary>Parses a pattern straight into instructions.</summary>
    internal sealed class PatternCompiler
    {
        private const string Categories =
            "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Zs Zl Zp Cc Cf Cs Co Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Cn";

        private readonly string _pattern;
        private readonly List<Instruction> _mentions = new List<Instruction>();
        private RegexOptions _options;
        private int _position;
        private int _unnamedCount;

        public PatternCompiler(string pattern, RegexOptions options)
        {
            _pattern = pattern;
            _options = options;
            List<Instruction> code = Alternation();
            if (!AtEnd)
            {
                throw Error("A ')' closes no group.");
            }
            code.Add(new Instruction { Step = Step.Accept });
            Code = code.ToArray();
            NumberGroups();
            Visits.ChooseRepetitions(Code);
        }

        private PatternCompiler(string text) => _pattern = text;

        public Instruction[] Code { get; }
        public int RegisterCount { get; private set; }

        /// <summary>By position. A group with no name has its number as one.</summary>
        public List<string> GroupNames { get; } = new List<string> { "0" };

        public List<int> GroupNumbers { get; } = new List<int> { 0 };
        private bool AtEnd => _position >= _pattern.Length;
        private char Next => AtEnd ? '\0' : _pattern[_position];
        private int Direction => Has(RegexOptions.RightToLeft) ? -1 : 1;

        public static string Unescape(string text)
        {
            var reader = new PatternCompiler(text);
            var plain = new StringBuilder();
            while (!reader.AtEnd)
            {
                plain.Append(reader.Accept("\\") ? reader.EscapedCharacter() : reader.Take());
            }
            return plain.ToString();
        }

        public int FindGroup(string name) => int.TryParse(name, NumberStyles.None, null, out int number)
            ? GroupNumbers.IndexOf(number) : GroupNames.IndexOf(name);

        private static List<Instruction> Only(Instruction instruction) => new List<Instruction> { instruction };

        private static List<Instruction> Joined(params List<Instruction>[] parts)
        {
            var all = new List<Instruction>();
            Array.ForEach(parts, all.AddRange);
            return all;
        }

        private static List<Instruction> Enclosed(Step step, List<Instruction> body, bool isVariant) =>
            Joined(Only(new Instruction { Step = step, Offset = body.Count + 2, IsVariant = isVariant }), body,
            Only(new Instruction { Step = Step.Accept }));

        private static List<Instruction> Either(Instruction test, List<Instruction> first, List<Instruction> second)
        {
            test.Offset = first.Count + 2;
            return Joined(Only(test), first, Only(new Instruction { Step = Step.Jump, Offset = second.Count + 1 }),
                second);
        }

        private bool Has(RegexOptions option) => (_options & option) != 0;
        private Exception Error(string cause) => new RegexParseException(_pattern, _position, cause);
        private char Take() => !AtEnd ? _pattern[_position++] : throw Error("The pattern ends too soon.");

        private bool Accept(string text)
        {
            bool found = _pattern.AsSpan(_position).StartsWith(text.AsSpan());
            _position += found ? text.Length : 0;
            return found;
        }

        private string TakeWhile(Predicate<char> test)
        {
            int start = _position;
            while (!AtEnd && test(Next))
            {
                _position++;
            }
            return _pattern.Substring(start, _position - start);
        }

        private void Expect(char closer)
        {
            if (!Accept(closer.ToString()))
            {
                throw Error("A closing '" + closer + "' is missing.");
            }
        }

        private void SkipTrivia()
        {
            while (true)
            {
                if (Accept("(?#"))
                {
                    TakeWhile(unit => unit != ')');
                    Expect(')');
                }
                else if (Has(RegexOptions.IgnorePatternWhitespace) && (Next == '#' || char.IsWhiteSpace(Next)))
                {
                    TakeWhile(Next == '#' ? unit => unit != '\n' : (Predicate<char>)char.IsWhiteSpace);
                }
                else
                {
                    return;
                }
            }
        }

        // alternation = sequence {"|" sequence}
        private List<Instruction> Alternation()
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            var branches = new Stack<List<Instruction>>();
            do
            {
                branches.Push(Sequence());
            }
            while (Accept("|"));
            List<Instruction> code = branches.Pop();
            while (branches.Count != 0)
            {
                code = Either(new Instruction { Step = Step.Fork }, branches.Pop(), code);
            }
            return code;
        }

        // sequence = {atom [quantifier]}
        private List<Instruction> Sequence()
        {
            var code = new List<Instruction>();
            for (SkipTrivia(); !AtEnd && Next != '|' && Next != ')'; SkipTrivia())
            {
                if (Quantifier(out int minimum, out int maximum))
                {
                    throw Error("A quantifier follows nothing, or another quantifier.");
                }
                List<Instruction> atom = Atom();
                SkipTrivia();
                code.InsertRange(Direction > 0 ? code.Count : 0, Quantifier(out minimum, out maximum)
                    ? Repeated(atom, minimum, maximum, Accept("?")) : atom);
            }
            return code;
        }

        // quantifier = "*" | "+" | "?" | "{" number ["," [number]] "}"
        private bool Quantifier(out int minimum, out int maximum)
        {
            int start = _position;
            minimum = Next == '+' ? 1 : 0;
            maximum = Next == '?' ? 1 : int.MaxValue;
            if (Accept("*") || Accept("+") || Accept("?"))
            {
                return true;
            }
            if (Accept("{") && int.TryParse(TakeWhile(char.IsAsciiDigit), out minimum))
            {
                maximum = !Accept(",") ? minimum : int.TryParse(TakeWhile(char.IsAsciiDigit), out int limit) ? limit
                    : int.MaxValue;
                if (Accept("}"))
                {
                    return minimum <= maximum ? true : throw Error("A quantifier's minimum is above its maximum.");
                }
            }
            _position = start;
            return false;
        }

        private List<Instruction> Repeated(List<Instruction> body, int minimum, int maximum, bool isLazy)
        {
            var head = new Instruction { Step = Step.Many, Minimum = minimum, Maximum = maximum, IsVariant = isLazy,
                Direction = Direction };
            if (body.Count == 1 && body[0].Step == Step.One)
            {
                head.Set = body[0].Set;
                return Only(head);
            }
            head.Step = Step.LoopTest;
            head.Offset = body.Count + 3;
            head.Register = (RegisterCount += 2) - 2;
            return Joined(new List<Instruction> { new Instruction { Step = Step.LoopStart, Register = head.Register },
                head, new Instruction { Step = Step.LoopEnter, Register = head.Register } }, body,
                Only(new Instruction { Step = Step.Jump, Offset = -body.Count - 2 }));
        }

        private List<Instruction> Atom()
        {
            char unit = Take();
            bool isSingleline = Has(RegexOptions.Singleline);
            switch (unit)
            {
                case '(':
                    return Group();
                case '[':
                    return OneOf(Class());
                case '.':
                    return OneOf(other => isSingleline || other != '\n');
                case '^':
                    return Anchor(Has(RegexOptions.Multiline) ? '^' : 'A');
                case '$':
                    return Anchor(Has(RegexOptions.Multiline) ? '$' : 'Z');
                case '\\':
                    return Escape();
                default:
                    return OneOf(Folded(other => other == unit));
            }
        }

        private List<Instruction> Anchor(char kind) => Only(new Instruction { Step = Step.Anchor, Anchor = kind });

        private List<Instruction> OneOf(Predicate<char> test) =>
            Only(new Instruction { Step = Step.One, Set = new CharacterSet(test), Direction = Direction });

        private Predicate<char> Folded(Predicate<char> test) => !Has(RegexOptions.IgnoreCase) ? test : unit =>
            test(unit) || test(char.ToLowerInvariant(unit)) || test(char.ToUpperInvariant(unit));

        private Instruction Mention(Step step, string name)
        {
            var instruction = new Instruction { Step = step, GroupName = name, Direction = Direction,
                IsVariant = Has(RegexOptions.IgnoreCase) };
            _mentions.Add(instruction);
            return instruction;
        }

        private string Name(char opener)
        {
            string name = TakeWhile(CharacterSet.IsWord);
            return name != "" && Take() == (opener == '<' ? '>' : opener) ? name
                : throw Error("The group's name is malformed, or is a balancing group's, which corlib lacks.");
        }

        private List<Instruction> Escape()
        {
            if (!AtEnd && "AZzGbB".Contains(Next))
            {
                return Anchor(Take());
            }
            if (Accept("k"))
            {
                return Only(Mention(Step.Reference, Name(Take())));
            }
            int start = _position;

            // Several digits are octal unless the pattern could have that many groups.
            if (Next != '0' && int.TryParse(TakeWhile(char.IsAsciiDigit), out int number) &&
                (number < 10 || number <= _pattern.AsSpan().Count('(')))
            {
                return Only(Mention(Step.Reference, number.ToString()));
            }
            _position = start;
            Predicate<char> test = ClassEscape();
            char unit = test == null ? EscapedCharacter() : '\0';
            return OneOf(test ?? Folded(other => other == unit));
        }

        private Predicate<char> ClassEscape()
        {
            if (AtEnd || !"dDwWsSpP".Contains(Next))
            {
                return null;
            }
            char kind = Take();
            Predicate<char> test = (kind | ' ') == 'd' ? char.IsDigit : (kind | ' ') == 'w' ? CharacterSet.IsWord
                : (Predicate<char>)char.IsWhiteSpace;
            if ((kind | ' ') == 'p')
            {
                Expect('{');
                string name = TakeWhile(char.IsAsciiLetter);
                bool[] wanted = Array.ConvertAll(Categories.Split(' '), category => name != "" &&
                    category.StartsWith(name));
                Expect('}');
                test = Array.IndexOf(wanted, true) >= 0 ? Folded(unit => wanted[(int)char.GetUnicodeCategory(unit)])
                    : throw Error("No Unicode category is called '" + name + "'.");
            }
            return char.IsLower(kind) ? test : unit => !test(unit);
        }

        private char EscapedCharacter()
        {
            char unit = Take();
            int index = "abtrvfne".IndexOf(unit);
            if (index >= 0)
            {
                return "\a\b\t\r\v\f\n\u001B"[index];
            }
            if (unit == 'c')
            {
                return (char)(Take() & 0x1F);
            }
            if (unit == 'x' || unit == 'u')
            {
                int value = 0;
                for (int i = 0; i < (unit == 'x' ? 2 : 4); i++)
                {
                    value = value * 16 + (char.IsAsciiHexDigit(Next) ? Convert.ToInt32(Take().ToString(), 16)
                        : throw Error("The escape needs more hexadecimal digits."));
                }
                return (char)value;
            }
            if (unit >= '0' && unit <= '7')
            {
                int end = _position + 2;
                return (char)(Convert.ToInt32(unit + TakeWhile(digit => digit >= '0' && digit <= '7' &&
                    _position < end), 8) & 0xFF);
            }
            return !CharacterSet.IsWord(unit) ? unit : throw Error("There is no escape \\" + unit + ".");
        }

        // class = "[" ["^"] item {item} ["-" class] "]"
        private Predicate<char> Class()
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            bool isNegated = Accept("^");
            var items = new List<Predicate<char>>();
            Predicate<char> excluded = null;
            do
            {
                if (items.Count != 0 && Accept("-["))
                {
                    excluded = Class();
                }
                else
                {
                    items.Add(ClassItem());
                }
            }
            while (excluded == null && Next != ']');
            Expect(']');
            return unit => items.Exists(item => item(unit)) != isNegated && excluded?.Invoke(unit) != true;
        }

        private Predicate<char> ClassItem()
        {
            bool isEscaped = Accept("\\");
            Predicate<char> test = isEscaped ? ClassEscape() : null;
            if (test != null)
            {
                return test;
            }
            char low = isEscaped ? EscapedCharacter() : Take();
            char high = low;
            if (_position + 1 < _pattern.Length && !"[]".Contains(_pattern[_position + 1]) && Accept("-"))
            {
                high = Accept("\\") ? EscapedCharacter() : Take();
            }
            return low <= high ? Folded(unit => unit >= low && unit <= high)
                : throw Error("A range of characters ends before it starts.");
        }

        private List<Instruction> Group()
        {
            RegexOptions outer = _options;
            List<Instruction> code;
            if (!Accept("?"))
            {
                code = Has(RegexOptions.ExplicitCapture) ? Alternation() : Captured((++_unnamedCount).ToString());
            }
            else if (Accept("=") || Accept("!") || Accept("<=") || Accept("<!"))
            {
                code = Look(_pattern[_position - 2] == '<', _pattern[_position - 1] == '!');
            }
            else if (Next == '<' || Next == '\'')
            {
                code = Captured(Name(Take()));
            }
            else if (Accept(">"))
            {
                code = Enclosed(Step.Atomic, Alternation(), false);
            }
            else if (Accept("("))
            {
                code = Conditional();
            }
            else
            {
                ReadOptions();
                if (Accept(")"))
                {
                    return new List<Instruction>();
                }
                code = Accept(":") ? Alternation() : throw Error("No kind of group starts in this way.");
            }
            Expect(')');
            _options = outer;
            return code;
        }

        private void ReadOptions()
        {
            bool isOn = true;
            foreach (char letter in TakeWhile("imn-sx".Contains))
            {
                var option = (RegexOptions)(1 << "imn-sx".IndexOf(letter));
                isOn &= letter != '-';
                _options = isOn ? _options | option : _options & ~option;
            }
        }

        private List<Instruction> Captured(string name)
        {
            Instruction capture = Mention(Step.Capture, name);
            capture.Register = RegisterCount++;
            return Joined(Only(new Instruction { Step = Step.Mark, Register = capture.Register }), Alternation(),
                Only(capture));
        }

        private List<Instruction> Look(bool isBehind, bool isNegated)
        {
            _options = isBehind ? _options | RegexOptions.RightToLeft : _options & ~RegexOptions.RightToLeft;
            return Enclosed(Step.Look, Alternation(), isNegated);
        }

        // conditional = "(?(" (name | alternation) ")" sequence ["|" sequence] ")"
        private List<Instruction> Conditional()
        {
            int start = _position;
            string name = TakeWhile(CharacterSet.IsWord);
            bool testsGroup = Next == ')' && name != "" &&
                (char.IsAsciiDigit(name[0]) || _pattern.Contains("(?<" + name + ">")) && Accept(")");
            _position = testsGroup ? _position : start;
            List<Instruction> test = testsGroup ? Only(Mention(Step.IfGroup, name))
                : Enclosed(Step.IfLook, Next == '?' ? Group() : Uncaptured(), false);
            List<Instruction> yes = Sequence();
            List<Instruction> no = Accept("|") ? Sequence() : new List<Instruction>();
            test[0].Minimum = test.Count;
            return Either(test[0], Joined(test.GetRange(1, test.Count - 1), yes), no);
        }

        private List<Instruction> Uncaptured()
        {
            List<Instruction> code = Alternation();
            Expect(')');
            return code;
        }

        /// <summary>Groups with numbers come first, and then each name takes the next free number.</summary>
        private void NumberGroups()
        {
            var names = new SortedList<int, string> { { 0, "0" } };
            List<string> declared =
                _mentions.FindAll(mention => mention.Step == Step.Capture).ConvertAll(mention => mention.GroupName);
            foreach (string name in declared)
            {
                if (int.TryParse(name, out int number))
                {
                    names[number] = number.ToString();
                }
            }
            int free = 1;
            foreach (string name in declared.FindAll(other => !int.TryParse(other, out int _)))
            {
                while (names.ContainsKey(free))
                {
                    free++;
                }
                if (!names.ContainsValue(name))
                {
                    names[free] = name;
                }
            }
            GroupNames.AddRange(new List<string>(names.Values).Slice(1, names.Count - 1));
            GroupNumbers.AddRange(new List<int>(names.Keys).Slice(1, names.Count - 1));
            foreach (Instruction mention in _mentions)
            {
                mention.Group = FindGroup(mention.GroupName) >= 0 ? FindGroup(mention.GroupName)
                    : throw Error("The pattern has no group " + mention.GroupName + ".");
            }
        }
    }
}
