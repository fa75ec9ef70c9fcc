namespace System.Reflection
{
    internal static class GenericRules
    {
        /// <summary>Checks arguments against the constraints of parameters, which may mention the other two
        /// lists.</summary>
        public static void Check(Type[] parameters, Type[] arguments, Type[] typeArguments, Type[] methodArguments)
        {
            if (parameters.Length != arguments.Length)
            {
                Throw.Argument("There has to be one type argument for each generic parameter.");
            }
            foreach (Type argument in arguments)
            {
                if (Throw.NotNull(argument, nameof(argument)).IsByRef || argument.IsPointer ||
                    argument == typeof(void) || argument.IsByRefLike)
                {
                    Throw.Argument("The type '" + argument + "' cannot stand for a generic parameter.");
                }
            }
            for (int i = 0; i < arguments.Length; i++)
            {
                if (!arguments[i].ContainsGenericParameters &&
                    !Satisfies(arguments[i], parameters[i], typeArguments, methodArguments))
                {
                    Throw.Argument("GenericArguments[" + i + "], '" + arguments[i] +
                        "', does not meet the constraints on '" + parameters[i] + "'.");
                }
            }
        }

        private static bool Satisfies(Type argument, Type parameter, Type[] typeArguments, Type[] methodArguments)
        {
            GenericParameterAttributes flags = parameter.GenericParameterAttributes;
            if ((flags & GenericParameterAttributes.ReferenceTypeConstraint) != 0 && argument.IsValueType)
            {
                return false;
            }
            if ((flags & GenericParameterAttributes.NotNullableValueTypeConstraint) != 0 &&
                (!argument.IsValueType || Nullable.GetUnderlyingType(argument) != null))
            {
                return false;
            }
            if ((flags & GenericParameterAttributes.DefaultConstructorConstraint) != 0 && !argument.IsValueType &&
                (argument.IsAbstract || argument.GetConstructor(Type.EmptyTypes) == null))
            {
                return false;
            }
            return Array.TrueForAll(parameter.GetGenericParameterConstraints(), constraint =>
                NativeType.IsAssignable(argument.Handle, constraint.Substitute(typeArguments, methodArguments).Handle));
        }
    }
}
