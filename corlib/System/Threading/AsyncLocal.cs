namespace System.Threading
{
    public sealed class AsyncLocal<T>
    {
        public T Value
        {
            get => (T)(ExecutionContext.Get(this) ?? default(T));
            set => ExecutionContext.Set(this, value);
        }
    }
}
