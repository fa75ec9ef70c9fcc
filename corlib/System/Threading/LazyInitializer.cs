namespace System.Threading
{
    public static class LazyInitializer
    {
        public static T EnsureInitialized<T>(ref T target) where T : class =>
            EnsureInitialized(ref target, Activator.CreateInstance<T>);

        public static T EnsureInitialized<T>(ref T target, Func<T> valueFactory) where T : class
        {
            if (Volatile.Read(ref target) == null)
            {
                Interlocked.CompareExchange(ref target, valueFactory() ??
                    throw new InvalidOperationException("The factory gave null."), null);
            }
            return target;
        }
    }
}
