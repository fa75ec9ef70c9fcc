using System.Buffers;
using System.Buffers.Binary;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security.Cryptography;

// Locks, wait handles, raw memory, hashes and diagnostics.
static class Primitives
{
    public static void Run()
    {
        Locks();
        Signals();
        Memory();
        Hashes();
        Show(() => Steps(new Stopwatch(), watch => watch.IsRunning, watch => Do(watch.Start), watch => watch.IsRunning,
            watch => Do(watch.Stop), watch => Do(watch.Reset), watch => watch.ElapsedTicks));
        Show(() =>
        {
            try { Raise(); return null; }
            catch (Exception failure) { return new StackTrace(failure).GetFrame(0).GetMethod().Name; }
        });
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Raise() => throw new FormatException();

    static object Do(Action work)
    {
        work();
        return "done";
    }

    // Each step's result, or the type of what it throws.
    static object[] Steps<T>(T subject, params Func<T, object>[] steps) => [.. steps.Select(step =>
    {
        try { return step(subject); }
        catch (Exception failure) { return failure.GetType().Name; }
    })];

    static object Elsewhere(Func<object> work) =>
        Task.Factory.StartNew(work, TaskCreationOptions.LongRunning).GetAwaiter().GetResult();

    static void Locks()
    {
        Show(() => Steps(new ReaderWriterLockSlim(), gate => Do(gate.EnterReadLock), gate => Do(gate.EnterReadLock),
            gate => Do(gate.EnterWriteLock), gate => (gate.IsReadLockHeld, gate.CurrentReadCount),
            gate => Elsewhere(() => gate.TryEnterWriteLock(1)), gate => Do(gate.ExitReadLock),
            gate => Do(gate.ExitReadLock), gate => Do(gate.ExitWriteLock)));
        Show(() => Steps(new ReaderWriterLockSlim(), gate => Do(gate.EnterUpgradeableReadLock),
            gate => Elsewhere(() => gate.TryEnterUpgradeableReadLock(0)), gate => Do(gate.EnterWriteLock),
            gate => (gate.IsWriteLockHeld, gate.IsUpgradeableReadLockHeld),
            gate => Elsewhere(() => gate.TryEnterReadLock(0)), gate => Do(gate.ExitWriteLock),
            gate => Do(gate.ExitUpgradeableReadLock), gate => Do(gate.Dispose)));
        Show(() => Steps(new ReaderWriterLockSlim(LockRecursionPolicy.SupportsRecursion),
            gate => Do(gate.EnterWriteLock), gate => Do(gate.EnterWriteLock), gate => Do(gate.EnterReadLock),
            gate => Do(gate.ExitWriteLock), gate => gate.IsWriteLockHeld));
        Show(() => Steps(new Mutex(true), mutex => mutex.WaitOne(0), mutex => Elsewhere(() => mutex.WaitOne(1)),
            mutex => Elsewhere(() => Do(mutex.ReleaseMutex)), mutex => Do(mutex.ReleaseMutex),
            mutex => Do(mutex.ReleaseMutex), mutex => Do(mutex.ReleaseMutex)));
        Show(() => Steps(new Lock(), gate => gate.TryEnter(), gate => gate.IsHeldByCurrentThread,
            gate => Elsewhere(() => gate.TryEnter(1)), gate => Do(gate.Exit), gate => Do(gate.Exit)));
        Show(() => Steps(new object(), gate => Do(() => Monitor.Pulse(gate)), gate => Monitor.TryEnter(gate, 0),
            gate => Monitor.Wait(gate, 1), gate => Elsewhere(() => Monitor.TryEnter(gate, TimeSpan.Zero)),
            gate => Monitor.TryEnter(gate, -2), gate => Do(() => Monitor.Exit(gate))));
        Show(() =>
        {
            var gate = new SpinLock(false);
            bool first = false, second = false;
            gate.Enter(ref first);
            gate.TryEnter(ref second);
            gate.Exit();
            return (first, second, gate.IsHeld);
        });
    }

    static void Signals()
    {
        Show(() => Steps(new Semaphore(1, 2), count => count.WaitOne(0), count => count.WaitOne(1),
            count => count.Release(2), count => count.Release(), count => count.Release(0)));
        Show(() => Steps(new SemaphoreSlim(0, 1), count => count.Wait(1), count => count.Release(),
            count => count.Release(), count => count.WaitAsync(0).Result, count => count.CurrentCount));
        Show(() => Steps(new AutoResetEvent(true), signal => signal.WaitOne(0), signal => signal.WaitOne(0),
            signal => signal.Set(), signal => signal.Reset(), signal => signal.WaitOne(TimeSpan.Zero),
            signal => Do(signal.Dispose), signal => signal.Set()));
        Show(() => Steps(new WaitHandle[] { new AutoResetEvent(false), new AutoResetEvent(true) },
            all => WaitHandle.WaitAll(all, 1), all => WaitHandle.WaitAny(all, 0), all => WaitHandle.WaitAny(all, 1),
            all => WaitHandle.WaitAny([], 0)));
        Show(() => Steps(new CountdownEvent(2), left => left.Signal(), left => left.Wait(1), left => left.TryAddCount(),
            left => left.Signal(3), left => left.Signal(2), left => left.TryAddCount(), left => Do(left.AddCount),
            left => Do(left.Reset), left => (left.CurrentCount, left.IsSet)));
        Show(() => Steps(new ManualResetEventSlim(), signal => signal.WaitHandle.WaitOne(0), signal => Do(signal.Set),
            signal => signal.WaitHandle.WaitOne(0), signal => signal.Wait(0, new CancellationToken(true)),
            signal => Do(signal.Dispose), signal => Do(signal.Set), signal => Do(signal.Reset)));
        Show(() => Steps(new ThreadLocal<int>(() => 5, true), own => own.IsValueCreated, own => own.Value++,
            own => Elsewhere(() => own.Value), own => own.Values.Order(), own => Do(own.Dispose), own => own.Value));
        Show(() => Steps(new Thread(() => { }, 300_000) { Name = "worker" }, thread => thread.ThreadState,
            thread => thread.Join(0), thread => Do(thread.Start), thread => Do(thread.Join), thread => Do(thread.Start),
            thread => (thread.IsAlive, thread.ThreadState, thread.Name)));
        Show(() => Steps(new long[] { 6 }, cell => Interlocked.And(ref cell[0], 3),
            cell => Interlocked.Or(ref cell[0], 8), cell => Interlocked.Decrement(ref cell[0]),
            cell => Do(Interlocked.MemoryBarrier), cell => Interlocked.Read(ref cell[0])));
    }

    static void Memory()
    {
        Show(() => Steps(Marshal.AllocHGlobal(32),
            block => Do(() => Marshal.Copy(new long[] { -2, 1 << 20 }, 0, block, 2)),
            block => (Marshal.ReadByte(block, 1), Marshal.ReadInt16(block), Marshal.ReadInt32(block, 8)),
            block => Do(() => Marshal.WriteInt32(block, 1, 0x00434241)), block => Marshal.PtrToStringUTF8(block + 1),
            block => Marshal.PtrToStringAnsi(block + 1, 2), block => Marshal.ReadIntPtr(block),
            block => Do(() => Marshal.Copy(new byte[2], 1, block, 2)), block => Do(() => Marshal.FreeHGlobal(block))));
        Show(() => (Marshal.PtrToStringUni(Marshal.StringToHGlobalUni("é€")),
            Marshal.PtrToStringUTF8(Marshal.StringToCoTaskMemUTF8("é€")), Marshal.PtrToStringUni(0),
            Marshal.SizeOf<Guid>(), Marshal.SizeOf(typeof(bool))));
        Show(() =>
        {
            byte[] bytes = [1, 2];
            GCHandle pinned = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            (byte, bool) seen = (Marshal.ReadByte(pinned.AddrOfPinnedObject(), 1),
                GCHandle.FromIntPtr(GCHandle.ToIntPtr(pinned)).Target == bytes);
            pinned.Free();
            return (seen, pinned.IsAllocated, Steps(pinned, freed => freed.Target, freed => Do(freed.Free)));
        });
        Show(() => Steps(new byte[] { 1, 2, 3, 4, 5, 6, 7, 8 },
            bytes => MemoryMarshal.Cast<byte, short>(bytes).ToArray(),
            bytes => MemoryMarshal.Read<int>(bytes.AsSpan(5)), bytes => Unsafe.ReadUnaligned<int>(ref bytes[1]),
            bytes => Unsafe.ByteOffset(ref bytes[1], ref bytes[6]), bytes => Unsafe.Add(ref bytes[0], 3),
            bytes => BinaryPrimitives.ReadDoubleBigEndian(bytes), bytes => BinaryPrimitives.ReadUInt32BigEndian(bytes),
            bytes => BinaryPrimitives.TryWriteInt64LittleEndian(bytes.AsSpan(1), 0),
            bytes => Do(() => BinaryPrimitives.WriteSingleBigEndian(bytes, 1.5f)), bytes => bytes.ToArray(),
            bytes => BinaryPrimitives.ReverseEndianness(BitConverter.ToInt64(bytes))));
        Show(() => Steps(ArrayPool<int>.Shared, pool => pool.Rent(0).Length, pool => pool.Rent(17).Length >= 17,
            pool => pool.Rent(-1), pool => Do(() => pool.Return(null))));
        Show(() => Steps(string.Concat("not", " interned".AsSpan()), text => string.IsInterned(text + 1),
            text => (object)string.Intern(text) == text, text => GC.GetTotalMemory(false) > 0,
            text => GC.GetTotalAllocatedBytes() > 0, text => GC.CollectionCount(0) >= 0));
    }

    static void Hashes()
    {
        byte[] text = [.. Enumerable.Range(0, 300).Select(i => (byte)i)];
        foreach (HashAlgorithm algorithm in new HashAlgorithm[] { MD5.Create(), SHA1.Create(), SHA256.Create(),
            SHA384.Create(), SHA512.Create(), new HMACSHA1(text), new HMACSHA256([1]), new HMACSHA512(text) })
        {
            Show(() => Steps(algorithm, hash => hash.HashSize,
                hash => Convert.ToHexString(hash.ComputeHash(text, 1, 200)),
                hash => Convert.ToHexString(hash.ComputeHash(new MemoryStream(text))),
                hash => hash.TransformBlock(text, 0, 129, null, 0), hash => hash.TransformFinalBlock(text, 129, 2),
                hash => Convert.ToHexString(hash.Hash), hash => hash.ComputeHash(text, 299, 2)));
        }
        Show(() =>
        {
            using var hash = SHA256.Create();
            var copy = new MemoryStream();
            using (var stream = new CryptoStream(copy, hash, CryptoStreamMode.Write))
                stream.Write(text);
            return (copy.ToArray().SequenceEqual(text), hash.Hash.SequenceEqual(SHA256.HashData(text)));
        });
        Show(() => (RandomNumberGenerator.GetBytes(5).Length, RandomNumberGenerator.GetInt32(3, 4)));
    }
}
