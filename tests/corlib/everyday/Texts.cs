using System.Buffers;
using System.Buffers.Binary;
using System.Text.RegularExpressions;

static partial class Texts
{
    const string Mixed = "añ\U0001D400\U0001F600";

    public static void Run()
    {
        Show(() => $"{1234.5:C}|{0.256:P1}|{-7,6:D3}|{255:X4}|{5:b8}|{1e6:N0}|{1.5:E2}|{12.5m,-8:F1}|{true}|{null}");
        Show(() => " a, b,,c ".Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries));
        Show(() => CultureInfo.InvariantCulture.TextInfo.ToTitleCase("war and PEACE, o'neil's x-ray 3rd"));
        Show(() => (char.IsLetter(Mixed, 2), char.IsUpper(Mixed, 2), char.IsSymbol(Mixed, 4), char.IsLetter(Mixed, 3)));
        Show(() =>
            ("Straße".ToUpper(), "aXbxc".Replace("x", "-", StringComparison.OrdinalIgnoreCase), "ab".LastIndexOf("")));
        Show(() => ("x\U00010428".IndexOf("\U00010400", StringComparison.OrdinalIgnoreCase),
            "éÉ".LastIndexOf("é", StringComparison.OrdinalIgnoreCase)));
        Show(() =>
            string.Create(3, 'a', (span, first) => { for (int i = 0; i < span.Length; i++) span[i] = first++; }));
        Show(() => new[] { "file10", "File2", "_x", "b" }.Order(StringComparer.OrdinalIgnoreCase));
        Show(() => new StringBuilder("x").AppendJoin(',', 1, 2).Insert(0, 1.5).Replace("x".AsSpan(), "yy".AsSpan())
            .AppendLine($"{3:D2}"));
        Show(() =>
        {
            int n = 0;
            foreach (var chunk in new StringBuilder("abc").GetChunks()) n += chunk.Length;
            return n;
        });
        Show(() => string.Format(null, CompositeFormat.Parse("{0}-{1,3:F1}"), "a", 2.0));
        Show(() => (CompositeFormat.Parse("{{{2}").MinimumArgumentCount,
            new StringBuilder().AppendFormat(null, CompositeFormat.Parse("{0}"), 1)));
        Show(() => CompositeFormat.Parse("{0"));
        Show(() => (Convert.ToHexString(Encoding.UTF8.GetBytes(Mixed)), Convert.ToBase64String("hi"u8),
            Convert.ToString(-2, 2)));
        Show(() =>
        {
            var text = new char[8];
            return (Convert.TryToBase64Chars("hi"u8, text, out int n), n,
                Convert.TryFromBase64Chars("aGk=", new byte[1], out n));
        });
        Show(() => (Guid.CreateVersion7().Version, Guid.NewGuid().Version,
            new Guid(Enumerable.Range(0, 16).Select(i => (byte)i).ToArray(), true)));
        Show(() =>
        {
            var text = new char[40];
            return (Guid.AllBitsSet.TryFormat(text, out int n, "N"), n, $"{Version.Parse("1.2".AsSpan())}");
        });
        Show(() => string.Format(new NumberFormatInfo { CurrencySymbol = "€", CurrencyPositivePattern = 3,
            CurrencyNegativePattern = 8, NumberNegativePattern = 0, PercentPositivePattern = 1 },
            "{0:C} {1:C} {1:N} {0:P0}", 1234.5, -2));
        Spans();
        Unicode();
        Patterns();
        Searches();
    }

    static void Searches()
    {
        Show(() =>
        {
            Span<int> items = [5, 1, 1, 9, 3];
            return (items.IndexOfAnyExcept(5, 1), items.LastIndexOfAny(1, 5), items.IndexOfAnyInRange(2, 4),
                items.LastIndexOfAnyExceptInRange(1, 3), items.ContainsAny(7, 8, 9), items.Count(1),
                items.CommonPrefixLength([5, 1, 2]), items.Overlaps(items[4..]));
        });
        Show(() =>
        {
            Span<int> items = [5, 1, 9, 3];
            items.Sort();
            items.Replace(9, 7);
            return (items.BinarySearch(5), items.BinarySearch(4), items.SequenceCompareTo([1, 4]) < 0,
                items.EndsWith([5, 7]), items.ToArray());
        });
        Show(() =>
        {
            ReadOnlySpan<char> text = "  Hello, World ";
            return (text.Trim().ToString(), text.Contains("WORLD", StringComparison.OrdinalIgnoreCase),
                text.LastIndexOfAny('l', 'o'), text.IndexOfAnyExcept(' '), text.Count("l"));
        });
        Show(() =>
        {
            var text = new StringWriter { NewLine = "|" };
            text.WriteLine(1.5);
            text.Write("{0}{1}", 'a', true);
            text.WriteLine(new[] { 'x' });
            return text;
        });
        Show(() =>
        {
            var bytes = new MemoryStream();
            using (var writer = new BinaryWriter(bytes, Encoding.UTF8, true))
            {
                writer.Write("é");
                writer.Write(1.5m);
                writer.Write7BitEncodedInt(300);
            }
            bytes.Position = 0;
            var reader = new BinaryReader(bytes);
            return (reader.ReadString(), reader.ReadDecimal(), reader.Read7BitEncodedInt(), reader.PeekChar());
        });
        Show(() =>
        {
            Decoder decoder = Encoding.UTF8.GetDecoder();
            var text = new char[4];
            return (decoder.GetChars([0xE2, 0x82], text, false), decoder.GetChars([0xAC], text, true), text[0]);
        });
        Show(() => new[] { "Hello", "hello", "Éclair", "zebra", "Apple", "_x" }.Order());
        Show(() => (string.Compare("a", "B"), "a".CompareTo("B"),
            string.Compare("a", "B", StringComparison.CurrentCultureIgnoreCase), string.CompareOrdinal("a", "B")));
    }

    static void Spans()
    {
        Show(() =>
        {
            var lines = new List<string>();
            foreach (var line in "a\r\nb\n\nc\n".AsSpan().EnumerateLines()) lines.Add(line.ToString());
            return lines;
        });
        Show(() =>
        {
            var parts = new List<Range>();
            foreach (Range part in "a,b,,c".AsSpan().Split(',')) parts.Add(part);
            return parts;
        });
        Show(() =>
        {
            var parts = new List<Range>();
            foreach (Range part in "a b\tc".AsSpan().SplitAny([])) parts.Add(part);
            return parts;
        });
        foreach (StringSplitOptions options in new[] { 0, 1, 2, 3 })
        {
            for (int room = 0; room < 7; room++)
            {
                Show(() =>
                {
                    var parts = new Range[room];
                    return (",a, ,, b ,".AsSpan().Split(parts, ',', options), parts);
                });
                Show(() =>
                {
                    var parts = new Range[room];
                    return parts[.."a::b; ::".AsSpan().SplitAny(parts, ["::", ";"], options)];
                });
            }
        }
        Show(() =>
        {
            var vowels = SearchValues.Create("aeiou");
            return ("rhythm and".AsSpan().IndexOfAny(vowels), "aei".AsSpan().ContainsAnyExcept(vowels),
                vowels.Contains('e'));
        });
        Show(() => ("one TWO".AsSpan().IndexOfAny(SearchValues.Create(["two", "six"],
            StringComparison.OrdinalIgnoreCase)), "a1"u8.LastIndexOfAnyExcept(SearchValues.Create("01"u8))));
        Show(() =>
        {
            var text = new char[9];
            return (text.AsSpan().TryWrite($"{12,4}|{1.5:F2}", out int n), new string(text, 0, n),
                text.AsSpan().TryWrite($"{1,10}", out n), n);
        });
        Show(() => (new[] { 0, 0, 1, 0 }.AsSpan().Trim(0).ToArray(), "xxaxy"u8.Trim("xy"u8).ToArray()));
        Show(() =>
        {
            var bytes = new byte[6];
            BinaryPrimitives.WriteInt32BigEndian(bytes, 258);
            return (bytes, BinaryPrimitives.TryReadUInt16LittleEndian(bytes.AsSpan(2), out ushort n), n,
                BinaryPrimitives.TryWriteInt64BigEndian(bytes, 1));
        });
        Show(() =>
        {
            var output = new ArrayBufferWriter<byte>();
            output.Write("ab"u8);
            output.GetSpan(300)[0] = 7;
            output.Advance(1);
            return output.WrittenMemory.ToArray();
        });
        Show(() =>
        {
            using var owner = MemoryPool<int>.Shared.Rent(10);
            owner.Memory.Span[9] = 1;
            return owner.Memory.Length >= 10;
        });
    }

    static void Unicode()
    {
        Show(() => Mixed.EnumerateRunes().Select(rune =>
            $"{rune.Value:X}/{rune.Utf8SequenceLength}/{Rune.IsLetter(rune)}/{Rune.ToUpperInvariant(rune)}"));
        Show(() =>
        {
            int sum = 0;
            foreach (Rune rune in "a\uD800\U0001F600".AsSpan().EnumerateRunes()) sum += rune.Value;
            return sum;
        });
        Show(() => (Rune.DecodeFromUtf8([0xE2, 0x82], out Rune rune, out int size), rune.Value, size,
            Rune.DecodeLastFromUtf16(Mixed, out rune, out size), rune, size));
        Show(() => (new StringInfo("e\u0301👨‍👩‍👧🇫🇷🇩🇪\r\n👍🏽한").LengthInTextElements,
            StringInfo.ParseCombiningCharacters("ae\u0301👍🏽x"), StringInfo.GetNextTextElement("e\u0301x")));
        Show(() =>
        {
            var all = new List<object>();
            for (var each = StringInfo.GetTextElementEnumerator("a\u0301b"); each.MoveNext();) all.Add(
                (each.ElementIndex, each.Current));
            return all;
        });
    }

    [GeneratedRegex(@"(?<year>\d{4})-(\d\d)|[aeiou]{2}", RegexOptions.IgnoreCase)]
    private static partial Regex Generated();

    static void Patterns()
    {
        Show(() => Generated().Matches("in 2024-05, OUT")
            .Select(match => (match.Value, match.Groups["year"], match.Groups[1])));
        Show(() => Regex.Matches("a=1, bb=22", @"(?<key>\w+)=(?<value>\d+)")
            .Select(match => (match.Groups["key"].Value, match.Index)));
        Show(() => (Regex.Matches("a1b2", @"\d")[1].Value, Regex.Match("abab", "(ab)+").Groups[1].Captures[1].Index));
        Show(() => (Regex.Replace("snakeCaseName", "(?<!^)([A-Z])", "_$1").ToLower(), Regex.Split("a1b22c", @"\d+")));
        Show(() =>
        {
            int sum = 0;
            foreach (var match in Regex.EnumerateMatches("ab 12 345", @"\d+")) sum += match.Length;
            return sum;
        });
        Show(() => (Regex.IsMatch("abc".AsSpan(), "^a"), Regex.Count("aaa".AsSpan(), "a")));
    }
}
