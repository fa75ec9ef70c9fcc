namespace System.Threading.Tasks
{
    public static class TaskExtensions
    {
        public static Task Unwrap(this Task<Task> task) => Unwrap(task, inner => default(Nothing));

        public static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task) =>
            Unwrap(task, inner => inner.Result);

        internal static void RequireFirst(bool wasFirst)
        {
            if (!wasFirst)
            {
                Throw.InvalidOperation("The task has its outcome already.");
            }
        }

        private static Task<TResult> Unwrap<TInner, TResult>(Task<TInner> task, Func<TInner, TResult> resultOf)
            where TInner : Task
        {
            var whole = new Task<TResult>();
            Throw.NotNull(task, nameof(task)).WhenDone(() =>
            {
                if (whole.FailsLike(task) || task.Result == null)
                {
                    whole.TrySetCanceled(default(CancellationToken));
                    return;
                }
                task.Result.WhenDone(() =>
                {
                    if (!whole.FailsLike(task.Result))
                    {
                        whole.TrySetResult(resultOf(task.Result));
                    }
                });
            });
            return whole;
        }
    }
}
