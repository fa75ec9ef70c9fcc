namespace System.Reflection
{
    /// <summary>Chooses among members of one name.</summary>
    internal static class Overloads
    {
        /// <summary>Returns the most specific candidate that accepts the arguments, in which null stands for a null
        /// value.</summary>
        public static T Select<T>(T[] candidates, Type[] arguments, Func<T, Type[]> parametersOf) where T : MemberInfo
        {
            T[] fitting = Array.FindAll(candidates, candidate => Accepts(parametersOf(candidate), arguments));
            foreach (T candidate in fitting)
            {
                if (Array.TrueForAll(fitting, other => Accepts(parametersOf(other), parametersOf(candidate))))
                {
                    return candidate;
                }
            }
            return fitting.Length == 0 ? (T)null : throw Ambiguous(fitting[0]);
        }

        /// <summary>Returns the only candidate, or one that hides all the others.</summary>
        public static T Only<T>(T[] candidates) where T : MemberInfo
        {
            for (int i = 1; i < candidates.Length; i++)
            {
                if (candidates[i].DeclaringType == candidates[0].DeclaringType ||
                    (candidates[0] as MethodBase)?.HasSameParameters(candidates[i] as MethodBase) == false)
                {
                    throw Ambiguous(candidates[0]);
                }
            }
            return candidates.Length == 0 ? null : candidates[0];
        }

        /// <summary>Chooses by values, and gathers the trailing ones if the choice takes a params array.</summary>
        public static T Bind<T>(T[] candidates, ref object[] values) where T : MethodBase
        {
            object[] given = values ?? Array.Empty<object>();
            Type[] types = Array.ConvertAll(given, value => value?.GetType());
            T method = Select(candidates, types, candidate =>
                Array.ConvertAll(candidate.ParameterTypes, type => type.IsByRef ? type.GetElementType() : type));
            if (method != null)
            {
                return method;
            }
            method = Select(candidates, types, candidate => Expanded(candidate, given.Length));
            if (method != null)
            {
                int last = method.ParameterTypes.Length - 1;
                Array rest = Array.CreateInstance(method.ParameterTypes[last].GetElementType(), given.Length - last);
                for (int i = last; i < given.Length; i++)
                {
                    rest.SetValue(given[i], i - last);
                }
                values = Array.Concat<object>(given.AsSpan(0, last), new object[] { rest });
            }
            return method;
        }

        private static Type[] Expanded(MethodBase method, int count)
        {
            int last = method.ParameterTypes.Length - 1;
            if (last < 0 || count < last || !method.GetParameters()[last].IsDefined(typeof(ParamArrayAttribute), false))
            {
                return null;
            }
            var types = new Type[count];
            for (int i = 0; i < count; i++)
            {
                types[i] = i < last ? method.ParameterTypes[i] : method.ParameterTypes[last].GetElementType();
            }
            return types;
        }

        private static bool Accepts(Type[] parameters, Type[] arguments)
        {
            bool fits = parameters?.Length == arguments.Length;
            for (int i = 0; fits && i < arguments.Length; i++)
            {
                fits = arguments[i] == null || Coercion.Accepts(parameters[i], arguments[i]);
            }
            return fits;
        }

        private static Exception Ambiguous(MemberInfo member) =>
            new AmbiguousMatchException("Several members fit, such as '" + member.DeclaringType + " " + member + "'.");
    }
}
