using System.Collections.Generic;

namespace System
{
    public unsafe ref struct ArgIterator
    {
        private IntPtr* _next;
        private int _remaining;

        public ArgIterator(RuntimeArgumentHandle arglist)
        {
            _remaining = (int)arglist.List[0];
            _next = arglist.List + 1;
        }

        public ArgIterator(RuntimeArgumentHandle arglist, void* ptr) : this(arglist) { }
        public int GetRemainingCount() => _remaining;
        public void End() => _remaining = 0;
        public RuntimeTypeHandle GetNextArgType() => new RuntimeTypeHandle(Peek()[1]);

        public TypedReference GetNextArg()
        {
            TypedReference argument = TypedReference.At(Peek());
            _next += 2;
            _remaining--;
            return argument;
        }

        public TypedReference GetNextArg(RuntimeTypeHandle rth) => GetNextArg();
        private IntPtr* Peek() => _remaining > 0 ? _next : throw Throw.NoCurrent();

        internal object[] After(params object[] first)
        {
            var all = new List<object>(first);
            while (_remaining > 0)
            {
                all.Add(TypedReference.ToObject(GetNextArg()));
            }
            return all.ToArray();
        }
    }
}
