using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions
{
    /// <summary>The nodes that a C# compiler makes, with blocks and assignment. Compile gives a delegate that
    /// interprets them.</summary>
    public abstract partial class Expression
    {
        internal Expression(ExpressionType nodeType, Type type)
        {
            NodeType = nodeType;
            Type = type;
        }

        public ExpressionType NodeType { get; }
        public Type Type { get; }
        internal bool IsNullable => Nullable.GetUnderlyingType(Type) != null;
        internal Type PlainType => Nullable.GetUnderlyingType(Type) ?? Type;

        public static ConstantExpression Constant(object value) => Constant(value, value?.GetType() ?? typeof(object));

        public static ConstantExpression Constant(object value, Type type) =>
            (value == null ? Coercion.Coerce(null, Throw.NotNull(type, nameof(type))) == null : Throw.NotNull(type,
            nameof(type)).IsInstanceOfType(value)) ? new ConstantExpression(value, type) : throw Mismatch();

        public static DefaultExpression Default(Type type) => new DefaultExpression(Throw.NotNull(type, nameof(type)));
        public static DefaultExpression Empty() => Default(typeof(void));
        public static ParameterExpression Parameter(Type type) => Parameter(type, null);

        public static ParameterExpression Parameter(Type type, string name) =>
            new ParameterExpression(Throw.NotNull(type, nameof(type)), name);

        public static ParameterExpression Variable(Type type) => Variable(type, null);

        public static ParameterExpression Variable(Type type, string name) =>
            new ParameterExpression(Throw.NotNull(type, nameof(type)), name);

        public static MemberExpression Field(Expression expression, FieldInfo field) =>
            new MemberExpression(expression, field, Throw.NotNull(field, nameof(field)).FieldType);

        public static MemberExpression Property(Expression expression, PropertyInfo property) =>
            new MemberExpression(expression, property, Throw.NotNull(property, nameof(property)).PropertyType);

        public static MemberExpression Property(Expression expression, MethodInfo propertyAccessor) =>
            Property(expression, PropertyOf(propertyAccessor));

        public static MemberExpression MakeMemberAccess(Expression expression, MemberInfo member) =>
            member is FieldInfo ? Field(expression, (FieldInfo)member) : Property(expression, (PropertyInfo)member);

        public static MemberExpression Field(Expression expression, string name) =>
            Field(expression, Throw.NotNull(expression, nameof(expression)).Type.GetField(name, AnyMember) ??
            throw new ArgumentException("The field '" + name + "' does not exist in '" + expression.Type + "'."));

        public static MemberExpression Property(Expression expression, string name) =>
            Property(expression, Throw.NotNull(expression, nameof(expression)).Type.GetProperty(name, AnyMember) ??
            throw new ArgumentException("The property '" + name + "' does not exist in '" + expression.Type + "'."));

        public static MemberExpression PropertyOrField(Expression expression, string name) =>
            Throw.NotNull(expression, nameof(expression)).Type.GetProperty(name, AnyMember) != null
            ? Property(expression, name) : Field(expression, name);

        public static ConditionalExpression Condition(Expression test, Expression ifTrue, Expression ifFalse) =>
            Condition(test, ifTrue, ifFalse, ifTrue.Type == ifFalse.Type ? ifTrue.Type : throw Mismatch());

        public static ConditionalExpression Condition(Expression test, Expression ifTrue, Expression ifFalse,
            Type type) => test.Type == typeof(bool) ? new ConditionalExpression(test, ifTrue, ifFalse, type)
            : throw Mismatch();

        public static ConditionalExpression IfThen(Expression test, Expression ifTrue) =>
            IfThenElse(test, ifTrue, Empty());

        public static ConditionalExpression IfThenElse(Expression test, Expression ifTrue, Expression ifFalse) =>
            Condition(test, ifTrue, ifFalse, typeof(void));

        public static TypeBinaryExpression TypeIs(Expression expression, Type type) =>
            new TypeBinaryExpression(Throw.NotNull(expression, nameof(expression)), Throw.NotNull(type, nameof(type)));

        public static MethodCallExpression Call(Expression instance, MethodInfo method) =>
            Call(instance, method, new Expression[0]);

        public static MethodCallExpression Call(MethodInfo method, Expression arg0) =>
            Call(null, method, new[] { arg0 });

        public static MethodCallExpression Call(MethodInfo method, Expression arg0, Expression arg1) =>
            Call(null, method, arg0, arg1);

        public static MethodCallExpression Call(Expression instance, MethodInfo method, Expression arg0,
            Expression arg1) => Call(instance, method, new[] { arg0, arg1 });
        public static MethodCallExpression Call(MethodInfo method, Expression arg0, Expression arg1, Expression arg2) =>
            Call(method, new[] { arg0, arg1, arg2 });
        public static MethodCallExpression Call(Expression instance, MethodInfo method, Expression arg0,
            Expression arg1, Expression arg2) => Call(instance, method, new[] { arg0, arg1, arg2 });
        public static MethodCallExpression Call(Expression instance, string methodName, Type[] typeArguments,
            params Expression[] arguments) => Call(instance, Named(Throw.NotNull(instance, nameof(instance)).Type,
            methodName, BindingFlags.Instance, typeArguments, arguments), arguments);
        public static MethodCallExpression Call(Type type, string methodName, Type[] typeArguments,
            params Expression[] arguments) => Call(Named(Throw.NotNull(type, nameof(type)), methodName,
            BindingFlags.Static, typeArguments, arguments), arguments);

        public static NewExpression New(ConstructorInfo constructor) => New(constructor, new Expression[0]);

        public static NewExpression New(Type type) => type.IsValueType
            ? new NewExpression(type, null, Listed<Expression>(null), null) : New(type.GetConstructor(Type.EmptyTypes));

        public static MemberAssignment Bind(MemberInfo member, Expression expression) =>
            new MemberAssignment(Throw.NotNull(member, nameof(member)), Throw.NotNull(expression, nameof(expression)));

        public static MemberAssignment Bind(MethodInfo propertyAccessor, Expression expression) =>
            Bind(PropertyOf(propertyAccessor), expression);

        public static MethodCallExpression Call(MethodInfo method, params Expression[] arguments) =>
            Call(method, (IEnumerable<Expression>)arguments);

        public static MethodCallExpression Call(Expression instance, MethodInfo method,
            params Expression[] arguments) => Call(instance, method, (IEnumerable<Expression>)arguments);

        public static MethodCallExpression ArrayIndex(Expression array, params Expression[] indexes) =>
            ArrayIndex(array, (IEnumerable<Expression>)indexes);

        public static InvocationExpression Invoke(Expression expression, params Expression[] arguments) =>
            Invoke(expression, (IEnumerable<Expression>)arguments);

        public static NewExpression New(ConstructorInfo constructor, params Expression[] arguments) =>
            New(constructor, (IEnumerable<Expression>)arguments);

        public static NewExpression New(ConstructorInfo constructor, IEnumerable<Expression> arguments,
            params MemberInfo[] members) => New(constructor, arguments, (IEnumerable<MemberInfo>)members);

        public static NewArrayExpression NewArrayInit(Type type, params Expression[] initializers) =>
            NewArrayInit(type, (IEnumerable<Expression>)initializers);

        public static NewArrayExpression NewArrayBounds(Type type, params Expression[] bounds) =>
            NewArrayBounds(type, (IEnumerable<Expression>)bounds);

        public static MemberInitExpression MemberInit(NewExpression newExpression, params MemberBinding[] bindings) =>
            MemberInit(newExpression, (IEnumerable<MemberBinding>)bindings);

        public static ListInitExpression ListInit(NewExpression newExpression, params ElementInit[] initializers) =>
            ListInit(newExpression, (IEnumerable<ElementInit>)initializers);

        public static ElementInit ElementInit(MethodInfo addMethod, params Expression[] arguments) =>
            ElementInit(addMethod, (IEnumerable<Expression>)arguments);

        public static BlockExpression Block(params Expression[] expressions) =>
            Block((IEnumerable<Expression>)expressions);

        public static BlockExpression Block(IEnumerable<ParameterExpression> variables,
            params Expression[] expressions) => Block(variables, (IEnumerable<Expression>)expressions);

        public static Expression<TDelegate> Lambda<TDelegate>(Expression body,
            params ParameterExpression[] parameters) =>
            Lambda<TDelegate>(body, (IEnumerable<ParameterExpression>)parameters);

        public static LambdaExpression Lambda(Expression body, params ParameterExpression[] parameters) =>
            Lambda(body, (IEnumerable<ParameterExpression>)parameters);

        public static LambdaExpression Lambda(Type delegateType, Expression body,
            params ParameterExpression[] parameters) =>
            Lambda(delegateType, body, (IEnumerable<ParameterExpression>)parameters);

        public static MethodCallExpression Call(MethodInfo method, IEnumerable<Expression> arguments) =>
            Call(null, method, arguments);

        public static MethodCallExpression Call(Expression instance, MethodInfo method,
            IEnumerable<Expression> arguments) =>
            new MethodCallExpression(instance, method, Suiting(Throw.NotNull(method, nameof(method)), arguments));

        public static MethodCallExpression ArrayIndex(Expression array, IEnumerable<Expression> indexes) =>
            Call(array, typeof(Array).GetMethod("GetValue", Array.ConvertAll(new List<Expression>(indexes).ToArray(),
            index => index.Type)), indexes).As(array.Type.GetElementType());

        public static InvocationExpression Invoke(Expression expression, IEnumerable<Expression> arguments) =>
            new InvocationExpression(expression,
            Suiting(Throw.NotNull(expression, nameof(expression)).Type.GetMethod("Invoke"), arguments));

        public static NewExpression New(ConstructorInfo constructor, IEnumerable<Expression> arguments) =>
            new NewExpression(Throw.NotNull(constructor, nameof(constructor)).DeclaringType, constructor,
            Suiting(constructor, arguments), null);

        public static NewExpression New(ConstructorInfo constructor, IEnumerable<Expression> arguments,
            IEnumerable<MemberInfo> members) => new NewExpression(Throw.NotNull(constructor,
            nameof(constructor)).DeclaringType, constructor, Suiting(constructor, arguments),
            Listed(new List<MemberInfo>(members).ConvertAll(member => member is MethodInfo
            ? PropertyOf((MethodInfo)member) : member)));

        public static NewArrayExpression NewArrayInit(Type type, IEnumerable<Expression> initializers) =>
            new NewArrayExpression(ExpressionType.NewArrayInit, Throw.NotNull(type, nameof(type)),
            Listed(initializers));

        public static NewArrayExpression NewArrayBounds(Type type, IEnumerable<Expression> bounds) =>
            new NewArrayExpression(ExpressionType.NewArrayBounds, Throw.NotNull(type, nameof(type)), Listed(bounds));

        public static MemberInitExpression MemberInit(NewExpression newExpression,
            IEnumerable<MemberBinding> bindings) => new MemberInitExpression(newExpression, Listed(bindings));

        public static ListInitExpression ListInit(NewExpression newExpression, IEnumerable<ElementInit> initializers) =>
            new ListInitExpression(newExpression, Listed(initializers));

        public static ElementInit ElementInit(MethodInfo addMethod, IEnumerable<Expression> arguments) =>
            new ElementInit(addMethod, Suiting(addMethod, arguments));

        public static BlockExpression Block(IEnumerable<Expression> expressions) => Block(null, expressions);

        public static BlockExpression Block(IEnumerable<ParameterExpression> variables,
            IEnumerable<Expression> expressions) => new BlockExpression(Listed(variables), Listed(expressions));

        public static Expression<TDelegate> Lambda<TDelegate>(Expression body,
            IEnumerable<ParameterExpression> parameters) =>
            new Expression<TDelegate>(Throw.NotNull(body, nameof(body)), Listed(parameters));

        public static LambdaExpression Lambda(Expression body, IEnumerable<ParameterExpression> parameters) =>
            Lambda(Closure.DelegateType(Listed(parameters), Throw.NotNull(body, nameof(body)).Type), body, parameters);

        public static LambdaExpression Lambda(Type delegateType, Expression body,
            IEnumerable<ParameterExpression> parameters) =>
            (LambdaExpression)typeof(Expression<>).MakeGenericType(delegateType)
            .GetConstructors(AnyMember & ~BindingFlags.Static)[0].Invoke(BindingFlags.DoNotWrapExceptions, null,
            new object[] { Throw.NotNull(body, nameof(body)), Listed(parameters) }, null);

        public static BlockExpression Block(Expression arg0, Expression arg1) => Block(new[] { arg0, arg1 });

        public static BlockExpression Block(Expression arg0, Expression arg1, Expression arg2) =>
            Block(new[] { arg0, arg1, arg2 });

        internal static Exception Mismatch() => new ArgumentException("The operands differ in type.");

        internal static object Run(MethodBase method, object target, object[] arguments) => target == null &&
            !method.IsStatic ? throw new NullReferenceException()
            : method.Invoke(target, BindingFlags.DoNotWrapExceptions, null, arguments, null);

        internal static object[] EvaluateAll(IList<Expression> expressions, Scope scope) =>
            new List<Expression>(expressions).ConvertAll(expression => expression.Evaluate(scope)).ToArray();

        internal static string Join<T>(IEnumerable<T> items) => string.Join(", ", items);
        internal abstract object Evaluate(Scope scope);

        internal virtual void Store(Scope scope, object value) =>
            throw new InvalidOperationException("The expression cannot be assigned to.");

        private static ReadOnlyCollection<T> Listed<T>(IEnumerable<T> items) =>
            new List<T>(items ?? Array.Empty<T>()).AsReadOnly();

        private static PropertyInfo PropertyOf(MethodInfo accessor) =>
            Array.Find(Throw.NotNull(accessor, nameof(accessor)).DeclaringType.GetProperties(AnyMember),
            property => property.GetMethod == accessor || property.SetMethod == accessor);

        private static MethodInfo Named(Type type, string name, BindingFlags kind, Type[] typeArguments,
            Expression[] arguments)
        {
            int arity = typeArguments?.Length ?? 0;
            MethodInfo[] candidates = type.GetMember(name, MemberTypes.Method,
                kind | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.IgnoreCase).Cast<MethodInfo>()
                .Where(method => method.GetGenericArguments().Length == arity)
                .Select(method => arity == 0 ? method : method.MakeGenericMethod(typeArguments)).ToArray();
            return Overloads.Select(candidates, Listed(arguments).Select(argument => argument.Type).ToArray(), method =>
                method.ParameterTypes) ?? throw new InvalidOperationException("No overload of '" + name + "' in '" +
                type + "' takes these arguments.");
        }

        private static ReadOnlyCollection<Expression> Suiting(MethodBase method, IEnumerable<Expression> arguments)
        {
            ReadOnlyCollection<Expression> all = Listed(arguments);
            Type[] types = method.ParameterTypes;
            bool fits = all.Count == types.Length;
            for (int i = 0; fits && i < types.Length; i++)
            {
                fits = (types[i].IsByRef ? types[i].GetElementType() : types[i]).IsAssignableFrom(all[i].Type);
            }
            return fits ? all : throw Mismatch();
        }
    }
}
