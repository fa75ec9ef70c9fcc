using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Runtime.InteropServices
{
    /// <summary>The engine calls these by name while it marshals a call. Native memory may be unaligned.</summary>
    internal static unsafe class NativeForms
    {
        private const decimal CurrencyScale = 10000;

        private static readonly Dictionary<Site, ICustomMarshaler> s_bySite = new Dictionary<Site, ICustomMarshaler>();

        private static readonly Dictionary<ValueTuple<Type, string>, ICustomMarshaler> s_byCookie =
            new Dictionary<ValueTuple<Type, string>, ICustomMarshaler>();

        private static IntPtr ResolveLibrary(IntPtr method, void* name) =>
            NativeLibrary.Resolver?.Invoke(method, (IntPtr)name) ?? IntPtr.Zero;

        private static int BuilderCapacity(StringBuilder builder) => builder.Capacity;
        private static string ReadBuilder(StringBuilder builder) => builder.ToString();
        private static void WriteBuilder(StringBuilder builder, string text) => builder.Clear().Append(text);
        private static StringBuilder NewBuilder(string text) => new StringBuilder(text);

        private static void ThrowStatus(int status) => throw Marshal.GetExceptionForHR(status);

        private static void SendDate(ref DateTime date, void* native) => Unsafe.WriteUnaligned(native, date.ToOADate());

        private static void ReceiveDate(ref DateTime date, void* native) =>
            date = DateTime.FromOADate(Unsafe.ReadUnaligned<double>(native));

        private static void SendCurrency(ref decimal amount, void* native) =>
            Unsafe.WriteUnaligned(native, (long)(decimal.Round(amount, 4) * CurrencyScale));

        private static void ReceiveCurrency(ref decimal amount, void* native) =>
            amount = Unsafe.ReadUnaligned<long>(native) / CurrencyScale;

        private static void SendHandleRef(ref HandleRef value, void* native) =>
            Unsafe.WriteUnaligned(native, value.Handle);

        private static void ReceiveHandleRef() => throw OneWay(typeof(HandleRef));

        private static void SendArrayWithOffset(ref ArrayWithOffset value, void* native) =>
            Unsafe.WriteUnaligned(native, value.Address);

        private static void ReceiveArrayWithOffset() => throw OneWay(typeof(ArrayWithOffset));

        /// <summary>Counts the call as a user of a SafeHandle. Either kind of handle must be open.</summary>
        private static void HoldHandle(object handle)
        {
            bool isHeld = false;
            ObjectDisposedException.ThrowIf((handle as CriticalHandle)?.IsClosed == true, handle);
            (Throw.NotNull(handle, nameof(handle)) as SafeHandle)?.DangerousAddRef(ref isHeld);
        }

        private static void ReleaseHandle(SafeHandle handle) => handle.DangerousRelease();

        private static IntPtr SendCounted(string text, bool isWide) =>
            isWide ? Marshal.StringToBSTR(text) : Marshal.NewCounted(Encoding.UTF8.GetBytes(text));

        private static string ReceiveCounted(IntPtr text, bool isWide) =>
            text == IntPtr.Zero ? null : isWide ? Marshal.PtrToStringBSTR(text) : Marshal.PtrToStringUTF8(text);

        private static void ReleaseCounted(IntPtr text) => Marshal.FreeBSTR(text);

        private static IntPtr SendCustom(ref Site site, object value) => MarshallerAt(site).MarshalManagedToNative(value);

        private static object ReceiveCustom(ref Site site, IntPtr native) =>
            native == IntPtr.Zero ? null : MarshallerAt(site).MarshalNativeToManaged(native);

        private static void ReleaseCustom(ref Site site, IntPtr native) => MarshallerAt(site).CleanUpNativeData(native);

        private static void DiscardCustom(ref Site site, object value)
        {
            if (value != null)
            {
                MarshallerAt(site).CleanUpManagedData(value);
            }
        }

        private static Exception OneWay(Type type) =>
            new MarshalDirectiveException("A " + type.Name + " cannot come from native code.");

        /// <summary>One instance serves each marshaller type and cookie.</summary>
        private static ICustomMarshaler MarshallerAt(Site site)
        {
            lock (s_bySite)
            {
                if (!s_bySite.TryGetValue(site, out ICustomMarshaler marshaller))
                {
                    MarshalAsAttribute form = PseudoAttributes.MarshallingAt(site.Module, site.Row);
                    var key = ValueTuple.Create(form.MarshalTypeRef ??
                        throw new TypeLoadException("There is no custom marshaller '" + form.MarshalType + "'."),
                        form.MarshalCookie);
                    if (!s_byCookie.TryGetValue(key, out marshaller))
                    {
                        s_byCookie[key] = marshaller = NewMarshaller(key.Item1, key.Item2);
                    }
                    s_bySite[site] = marshaller;
                }
                return marshaller;
            }
        }

        private static ICustomMarshaler NewMarshaller(Type type, string cookie) =>
            type.GetMethod("GetInstance", BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static |
            BindingFlags.FlattenHierarchy, new[] { typeof(string) })
            ?.Invoke(null, BindingFlags.DoNotWrapExceptions, null, new object[] { cookie }, null) as ICustomMarshaler ??
            throw new ApplicationException(type + " needs a static GetInstance(string) that returns an ICustomMarshaler.");

#pragma warning disable 649 // The engine fills these in, as its marshal_site.
        private struct Site : IEquatable<Site>
        {
            public IntPtr Module;
            public int Row;

            public bool Equals(Site other) => Module == other.Module && Row == other.Row;
            public override int GetHashCode() => Row;
        }
    }
}
