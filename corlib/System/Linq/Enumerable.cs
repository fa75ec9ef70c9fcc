using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>The operators that yield items as they are asked for. Each checks its arguments at once.</summary>
    public static partial class Enumerable
    {
        public static IEnumerable<T> Empty<T>() => Array.Empty<T>();
        public static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> source) => source;

        public static IEnumerable<int> Range(int start, int count) => count >= 0 && (long)start +
            count - 1 <= int.MaxValue ? new Counting(start, count)
                : throw new ArgumentOutOfRangeException(nameof(count));

        public static IEnumerable<T> Repeat<T>(T element, int count) => new Repetition<T>(element, count);

        public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            new Filter<T>(source, predicate);

        public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector) =>
            new Projection<T, TResult>(source, selector);

        public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) =>
            Indexed<T, bool, T>(source, Throw.NotNull(predicate, nameof(predicate)), Where);

        public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) =>
            Indexed<T, bool, T>(source, Throw.NotNull(predicate, nameof(predicate)), TakeWhile);

        public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) =>
            Indexed<T, bool, T>(source, Throw.NotNull(predicate, nameof(predicate)), SkipWhile);

        public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source,
            Func<T, int, TResult> selector) =>
            Indexed<T, TResult, TResult>(source, Throw.NotNull(selector, nameof(selector)), Select);

        public static IEnumerable<ValueTuple<int, T>> Index<T>(this IEnumerable<T> source) =>
            source.Select((item, index) => ValueTuple.Create(index, item));

        public static IEnumerable<TResult> SelectMany<T, TResult>(this IEnumerable<T> source,
            Func<T, IEnumerable<TResult>> selector) => Flattening(source.Select(selector));

        public static IEnumerable<TResult> SelectMany<T, TResult>(this IEnumerable<T> source,
            Func<T, int, IEnumerable<TResult>> selector) => Flattening(source.Select(selector));

        public static IEnumerable<TResult> SelectMany<T, TPart, TResult>(this IEnumerable<T> source,
            Func<T, IEnumerable<TPart>> collectionSelector, Func<T, TPart, TResult> resultSelector)
        {
            Throw.IfNull(collectionSelector, nameof(collectionSelector));
            return source.SelectMany((item, index) => collectionSelector(item), resultSelector);
        }

        public static IEnumerable<TResult> SelectMany<T, TPart, TResult>(this IEnumerable<T> source,
            Func<T, int, IEnumerable<TPart>> collectionSelector, Func<T, TPart, TResult> resultSelector)
        {
            Throw.IfNull(collectionSelector, nameof(collectionSelector));
            Throw.IfNull(resultSelector, nameof(resultSelector));
            return source.SelectMany((item, index) =>
                collectionSelector(item, index).Select(part => resultSelector(item, part)));
        }

        public static IEnumerable<T> Concat<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
            new Chain<T>(Throw.NotNull(first, nameof(first)), Throw.NotNull(second, nameof(second)), true);

        public static IEnumerable<T> Append<T>(this IEnumerable<T> source, T element) =>
            new Chain<T>(Throw.NotNull(source, nameof(source)), new[] { element }, false);

        public static IEnumerable<T> Prepend<T>(this IEnumerable<T> source, T element) =>
            new Chain<T>(new[] { element }, Throw.NotNull(source, nameof(source)), false);

        public static IEnumerable<T> Take<T>(this IEnumerable<T> source, int count) =>
            Slice<T>.Of(Throw.NotNull(source, nameof(source)), 0, count);

        public static IEnumerable<T> Skip<T>(this IEnumerable<T> source, int count) =>
            Slice<T>.Of(Throw.NotNull(source, nameof(source)), Math.Max(count, 0), Slice<T>.NoEnd);

        public static IEnumerable<T> Take<T>(this IEnumerable<T> source, Range range)
        {
            Throw.IfNull(source, nameof(source));
            return range.Start.IsFromEnd || range.End.IsFromEnd ? FromEnd(source, range.Start, range.End)
                : Slice<T>.Of(source, range.Start.Value, range.End.Value);
        }

        public static IEnumerable<T> TakeLast<T>(this IEnumerable<T> source, int count) => count <= 0 ? source.Take(0)
            : FromEnd(Throw.NotNull(source, nameof(source)), System.Index.FromEnd(count), System.Index.End);

        public static IEnumerable<T> SkipLast<T>(this IEnumerable<T> source, int count) => count <= 0 ? source.Skip(0)
            : FromEnd(Throw.NotNull(source, nameof(source)), System.Index.Start, System.Index.FromEnd(count));

        public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            Taking(Throw.NotNull(source, nameof(source)), Throw.NotNull(predicate, nameof(predicate)));

        public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            Skipping(Throw.NotNull(source, nameof(source)), Throw.NotNull(predicate, nameof(predicate)));

        public static IEnumerable<T> Reverse<T>(this T[] source) => Reverse((IEnumerable<T>)source);

        public static IEnumerable<T> Reverse<T>(this IEnumerable<T> source) => new Reversal<T>(source);

        public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source) => source.DefaultIfEmpty(default(T));

        public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source, T defaultValue) =>
            source is T[] array && array.Length != 0 ? source : new Defaulted<T>(source, defaultValue);

        public static IEnumerable<T[]> Chunk<T>(this IEnumerable<T> source, int size) => Chunking(Throw.NotNull(source,
            nameof(source)), size > 0 ? size : throw new ArgumentOutOfRangeException(nameof(size)));

        public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source) => source as IEnumerable<TResult> ??
            Boxing(Throw.NotNull(source, nameof(source))).Select(item => (TResult)item);

        public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source) =>
            Boxing(Throw.NotNull(source, nameof(source))).Where(item => item is TResult).Select(item => (TResult)item);

        public static IEnumerable<TResult> Zip<T1, T2, TResult>(this IEnumerable<T1> first, IEnumerable<T2> second,
            Func<T1, T2, TResult> resultSelector) => Zipping(Throw.NotNull(first, nameof(first)),
            Throw.NotNull(second, nameof(second)), Throw.NotNull(resultSelector, nameof(resultSelector)));

        public static IEnumerable<ValueTuple<T1, T2>> Zip<T1, T2>(this IEnumerable<T1> first, IEnumerable<T2> second) =>
            first.Zip(second, ValueTuple.Create);

        public static IEnumerable<ValueTuple<T1, T2, T3>> Zip<T1, T2, T3>(this IEnumerable<T1> first,
            IEnumerable<T2> second, IEnumerable<T3> third) => first.Zip(second).Zip(third, (pair, item) =>
            ValueTuple.Create(pair.Item1, pair.Item2, item));

        public static IEnumerable<T> Shuffle<T>(this IEnumerable<T> source)
        {
            Throw.IfNull(source, nameof(source));
            return Deferred<T>(() =>
            {
                T[] all = source.ToArray();
                Random.Shared.Shuffle(all);
                return all;
            });
        }

        /// <summary>Calls make each time that the result is enumerated.</summary>
        private static IEnumerable<T> Deferred<T>(Func<IEnumerable<T>> make)
        {
            foreach (T item in make())
            {
                yield return item;
            }
        }

        private static IEnumerable<TResult> Indexed<T, TValue, TResult>(IEnumerable<T> source,
            Func<T, int, TValue> function, Func<IEnumerable<T>, Func<T, TValue>, IEnumerable<TResult>> apply)
        {
            Throw.IfNull(source, nameof(source));
            return Deferred(() =>
            {
                int index = 0;
                return apply(source, item => function(item, checked(index++)));
            });
        }

        private static IEnumerable<object> Boxing(IEnumerable source)
        {
            foreach (object item in source)
            {
                yield return item;
            }
        }

        private static IEnumerable<T> Flattening<T>(IEnumerable<IEnumerable<T>> parts)
        {
            foreach (IEnumerable<T> part in parts)
            {
                foreach (T item in part)
                {
                    yield return item;
                }
            }
        }

        /// <summary>Takes a range that is counted from the end on one side or both.</summary>
        private static IEnumerable<T> FromEnd<T>(IEnumerable<T> source, Index start, Index end) => Deferred(() =>
        {
            int count = Shortcuts.KnownCount(source);
            if (count >= 0)
            {
                return Slice<T>.Of(source, Math.Max(start.GetOffset(count), 0), end.GetOffset(count));
            }
            if (!start.IsFromEnd)
            {
                return Lagging(Slice<T>.Of(source, start.Value, Slice<T>.NoEnd), end.Value);
            }
            var tail = new Queue<T>();
            long total = 0;
            foreach (T item in source)
            {
                tail.Enqueue(item);
                if (++total > start.Value)
                {
                    tail.Dequeue();
                }
            }
            return Slice<T>.Of(tail, 0, (end.IsFromEnd ? total - end.Value : end.Value) - (total - tail.Count));
        });

        private static IEnumerable<T> Lagging<T>(IEnumerable<T> source, int count)
        {
            var held = new Queue<T>();
            foreach (T item in source)
            {
                held.Enqueue(item);
                if (held.Count > count)
                {
                    yield return held.Dequeue();
                }
            }
        }

        private static IEnumerable<T> Taking<T>(IEnumerable<T> source, Func<T, bool> predicate)
        {
            foreach (T item in source)
            {
                if (!predicate(item))
                {
                    break;
                }
                yield return item;
            }
        }

        private static IEnumerable<T> Skipping<T>(IEnumerable<T> source, Func<T, bool> predicate)
        {
            bool hasBegun = false;
            foreach (T item in source)
            {
                hasBegun = hasBegun || !predicate(item);
                if (hasBegun)
                {
                    yield return item;
                }
            }
        }

        private static IEnumerable<T[]> Chunking<T>(IEnumerable<T> source, int size)
        {
            var chunk = new List<T>();
            foreach (T item in source)
            {
                chunk.Add(item);
                if (chunk.Count == size)
                {
                    yield return chunk.ToArray();
                    chunk.Clear();
                }
            }
            if (chunk.Count != 0)
            {
                yield return chunk.ToArray();
            }
        }

        private static IEnumerable<TResult> Zipping<T1, T2, TResult>(IEnumerable<T1> first, IEnumerable<T2> second,
            Func<T1, T2, TResult> combine)
        {
            using (IEnumerator<T1> left = first.GetEnumerator())
            {
                using (IEnumerator<T2> right = second.GetEnumerator())
                {
                    while (left.MoveNext() && right.MoveNext())
                    {
                        yield return combine(left.Current, right.Current);
                    }
                }
            }
        }
    }
}
