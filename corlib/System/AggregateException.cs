using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System
{
    [Serializable]
    public class AggregateException : Exception
    {
        private const string DefaultMessage = "Some of the work failed.";

        public AggregateException() : this(DefaultMessage) { }
        public AggregateException(string message) : this(message, Array.Empty<Exception>()) { }

        public AggregateException(string message, Exception innerException)
            : this(message, new[] { Throw.NotNull(innerException, nameof(innerException)) }) { }

        public AggregateException(params Exception[] innerExceptions) : this(DefaultMessage, innerExceptions) { }
        public AggregateException(IEnumerable<Exception> innerExceptions) : this(DefaultMessage, innerExceptions) { }

        public AggregateException(string message, IEnumerable<Exception> innerExceptions)
            : this(message, new List<Exception>(innerExceptions).ToArray()) { }

        public AggregateException(string message, params Exception[] innerExceptions) : base(message ?? DefaultMessage,
            Throw.NotNull(innerExceptions, nameof(innerExceptions)).Length == 0 ? null : innerExceptions[0])
        {
            InnerExceptions = new List<Exception>(innerExceptions).AsReadOnly();
            if (InnerExceptions.Contains(null))
            {
                Throw.Argument("The list of inner exceptions holds a null.");
            }
        }

        public ReadOnlyCollection<Exception> InnerExceptions { get; }

        public override string Message
        {
            get
            {
                string text = base.Message;
                foreach (Exception inner in InnerExceptions)
                {
                    text += " (" + inner.Message + ")";
                }
                return text;
            }
        }

        public override Exception GetBaseException() => InnerExceptions.Count != 1 ? this
            : (InnerException as AggregateException)?.GetBaseException() ?? InnerException;

        public AggregateException Flatten()
        {
            var leaves = new List<Exception>();
            var branches = new List<AggregateException> { this };
            for (int i = 0; i < branches.Count; i++)
            {
                foreach (Exception inner in branches[i].InnerExceptions)
                {
                    if (inner is AggregateException)
                    {
                        branches.Add((AggregateException)inner);
                    }
                    else
                    {
                        leaves.Add(inner);
                    }
                }
            }
            return new AggregateException(base.Message, leaves);
        }

        public void Handle(Func<Exception, bool> predicate)
        {
            Throw.IfNull(predicate, nameof(predicate));
            List<Exception> rest = new List<Exception>(InnerExceptions).FindAll(inner => !predicate(inner));
            if (rest.Count != 0)
            {
                throw new AggregateException(Message, rest);
            }
        }

        public override string ToString()
        {
            string text = base.ToString();
            for (int i = 1; i < InnerExceptions.Count; i++)
            {
                text += "\n ---> (cause " + i + ") " + InnerExceptions[i] + "<---\n";
            }
            return text;
        }
    }
}
