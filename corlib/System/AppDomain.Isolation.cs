using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    public delegate void CrossAppDomainDelegate();

    // An AppDomain object stands for a domain by its number. Nothing is shared with that domain.
    public sealed partial class AppDomain
    {
        private readonly long _id = CurrentId();
        private readonly string _name = CurrentName();

        private AppDomain(long id, string name)
        {
            _id = id;
            _name = name;
        }

        public int Id => (int)_id;
        public string FriendlyName => _name ?? Assembly.GetEntryAssembly()?.GetName().Name ?? "DefaultDomain";

        public bool IsDefaultAppDomain() => _name == null;

        public static AppDomain CreateDomain(string friendlyName)
        {
            ArgumentNullException.ThrowIfNull(friendlyName, nameof(friendlyName));
            return new AppDomain(Create(friendlyName), friendlyName);
        }

        public static void Unload(AppDomain domain)
        {
            ArgumentNullException.ThrowIfNull(domain, nameof(domain));

            string cause = TryUnload(domain._id);
            if (cause != null)
            {
                throw new CannotUnloadAppDomainException("Cannot unload '" + domain.FriendlyName + "': " + cause + ".");
            }
        }

        public int ExecuteAssembly(string assemblyFile) => ExecuteAssembly(assemblyFile, null);

        public int ExecuteAssembly(string assemblyFile, string[] args)
        {
            ArgumentNullException.ThrowIfNull(assemblyFile, nameof(assemblyFile));
            return Execute(_id, assemblyFile, args ?? new string[0]);
        }

        public void DoCallBack(CrossAppDomainDelegate callBackDelegate)
        {
            ArgumentNullException.ThrowIfNull(callBackDelegate, nameof(callBackDelegate));
            Call(_id, callBackDelegate);
        }

        // The engine calls this in the domain that threw, and the next in the domain that called.
        private static string Describe(object thrown, bool wantsMessage) =>
            wantsMessage ? (thrown as Exception)?.Message : thrown.GetType().AssemblyQualifiedName;

        private static void RaiseAgain(string typeName, string message)
        {
            if (typeName == null)
            {
                throw new AppDomainUnloadedException();
            }

            Type type = Type.GetType(typeName, false);
            if (type == null || !typeof(Exception).IsAssignableFrom(type))
            {
                throw new Exception(typeName + ": " + message);
            }

            var again = (Exception)RuntimeHelpers.GetUninitializedObject(type);
            again.RestoreMessage(message);
            throw again;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern long CurrentId();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern string CurrentName();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern long Create(string name);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int Execute(long id, string path, string[] args);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Call(long id, CrossAppDomainDelegate callback);

        // Returns the cause of a failure, or null.
        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern string TryUnload(long id);
    }
}
