using System.Collections.Generic;

namespace System.Threading
{
    /// <summary>The values of AsyncLocal. A context never changes, and null is the empty one.</summary>
    public sealed class ExecutionContext
    {
        [ThreadStatic]
        internal static ExecutionContext Current;

        private readonly Dictionary<object, object> _values;

        private ExecutionContext(ExecutionContext from) =>
            _values = from == null ? new Dictionary<object, object>() : new Dictionary<object, object>(from._values);

        public static ExecutionContext Capture() => Current ?? new ExecutionContext(null);

        public static void Run(ExecutionContext executionContext, ContextCallback callback, object state) =>
            RunIn(executionContext, () => callback(state));

        internal static void RunIn(ExecutionContext context, Action action)
        {
            ExecutionContext outer = Current;
            Current = context;
            try
            {
                action();
            }
            finally
            {
                Current = outer;
            }
        }

        /// <summary>Returns an action that runs in the present context, wherever it is called.</summary>
        internal static Action Flow(Action action)
        {
            ExecutionContext context = Current;
            return () => RunIn(context, action);
        }

        internal static object Get(object key) => Current?._values.GetValueOrDefault(key);

        internal static void Set(object key, object value)
        {
            Current = new ExecutionContext(Current);
            if (value == null)
            {
                Current._values.Remove(key);
            }
            else
            {
                Current._values[key] = value;
            }
        }
    }
}
