using System.Reflection;

namespace System.Diagnostics
{
    public class StackFrame
    {
        private readonly IntPtr _method;

        internal StackFrame(IntPtr method) => _method = method;

        public virtual MethodBase GetMethod() => MethodBase.FromHandle(_method);
        public virtual string GetFileName() => null;
        public virtual int GetFileLineNumber() => 0;

        public override string ToString()
        {
            MethodBase method = GetMethod();
            Type type = method.DeclaringType;
            string generic = method.IsGenericMethod ? "[" +
                string.Join(",", Array.ConvertAll(method.GetGenericArguments(), argument => argument.Name)) + "]" : "";
            string parameters = string.Join(", ", Array.ConvertAll(method.GetParameters(),
                parameter => (parameter.ParameterType.Name + " " + parameter.Name).TrimEnd()));
            return (type.IsGenericType ? type.GetGenericTypeDefinition()
                : type).FullName.Replace('+', '.') + "." + method.Name + generic + "(" + parameters + ")";
        }
    }
}
