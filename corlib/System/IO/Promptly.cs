using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    /// <summary>Gives the outcome of synchronous work as a task.</summary>
    internal static class Promptly
    {
        public static Task Run(Action work, CancellationToken token = default(CancellationToken)) => Run(() =>
        {
            work();
            return default(Nothing);
        }, token);

        public static Task<T> Run<T>(Func<T> work, CancellationToken token = default(CancellationToken))
        {
            try
            {
                return token.IsCancellationRequested ? Task.FromCanceled<T>(token) : Task.FromResult(work());
            }
            catch (Exception failure)
            {
                return Task.FromException<T>(failure);
            }
        }
    }
}
