namespace System.Reflection
{
    public abstract class EventInfo : MemberInfo
    {
        internal EventInfo(RuntimeType parent, int token)
        {
            DeclaringType = parent;
            MetadataToken = token;
            Name = Metadata.Text(ModuleHandle, Column.EventName, token);
            AddMethod = parent.Accessor(token, Semantics.AddOn);
            RemoveMethod = parent.Accessor(token, Semantics.RemoveOn);
            RaiseMethod = parent.Accessor(token, Semantics.Fire);
        }

        public override string Name { get; }
        public override Type DeclaringType { get; }
        public override int MetadataToken { get; }
        public override MemberTypes MemberType => MemberTypes.Event;
        public MethodInfo AddMethod { get; private set; }
        public MethodInfo RemoveMethod { get; private set; }
        public MethodInfo RaiseMethod { get; private set; }
        public Type EventHandlerType => AddMethod.ParameterTypes[0];
        internal override BindingFlags Binding => AddMethod.Binding;
        internal override bool IsInherited => AddMethod.IsInherited;

        public static bool operator ==(EventInfo left, EventInfo right) => (object)left == (object)right;
        public static bool operator !=(EventInfo left, EventInfo right) => (object)left != (object)right;
        public MethodInfo GetAddMethod() => GetAddMethod(false);
        public MethodInfo GetAddMethod(bool nonPublic) => nonPublic || AddMethod?.IsPublic == true ? AddMethod : null;
        public MethodInfo GetRemoveMethod() => GetRemoveMethod(false);

        public MethodInfo GetRemoveMethod(bool nonPublic) =>
            nonPublic || RemoveMethod?.IsPublic == true ? RemoveMethod : null;

        public MethodInfo GetRaiseMethod() => GetRaiseMethod(false);

        public MethodInfo GetRaiseMethod(bool nonPublic) =>
            nonPublic || RaiseMethod?.IsPublic == true ? RaiseMethod : null;

        public void AddEventHandler(object target, Delegate handler) =>
            AddMethod.Invoke(target, new object[] { handler });

        public void RemoveEventHandler(object target, Delegate handler) =>
            RemoveMethod.Invoke(target, new object[] { handler });

        public override string ToString() => EventHandlerType.ShortName + " " + Name;
        internal override bool Hides(MemberInfo inherited) => Name == inherited.Name;

        internal override MemberInfo CopyFor(RuntimeType heir)
        {
            var copy = (EventInfo)base.CopyFor(heir);
            copy.AddMethod = heir.ReflectAccessor(AddMethod);
            copy.RemoveMethod = heir.ReflectAccessor(RemoveMethod);
            copy.RaiseMethod = heir.ReflectAccessor(RaiseMethod);
            return copy;
        }
    }
}
