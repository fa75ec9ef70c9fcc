using System.Collections.Generic;
using System.Reflection;

namespace System.Linq.Expressions
{
    /// <summary>A lambda and the variables around it. Its generic methods give delegates of any signature something to
    /// call.</summary>
    internal sealed class Closure
    {
        private const int ParameterLimit = 6;
        private readonly LambdaExpression _lambda;
        private readonly Scope _outer;

        public Closure(LambdaExpression lambda, Scope outer)
        {
            _lambda = lambda;
            _outer = outer;
        }

        public static Type DelegateType(IList<ParameterExpression> parameters, Type result)
        {
            Type[] types = Signature(parameters, result);
            return types.Length == 0 ? typeof(Action) : typeof(Action).Assembly.GetType((result == typeof(void)
                ? "System.Action`" : "System.Func`") + types.Length).MakeGenericType(types);
        }

        public Delegate ToDelegate()
        {
            Type[] types = Signature(_lambda.Parameters, _lambda.ReturnType);
            MethodInfo method = typeof(Closure).GetMethod((_lambda.ReturnType == typeof(void) ? "Action" : "Func") +
                _lambda.Parameters.Count) ??
                throw new NotSupportedException("A lambda can have at most " + ParameterLimit + " parameters.");
            return (types.Length == 0 ? method : method.MakeGenericMethod(types)).CreateDelegate(_lambda.Type, this);
        }

        public void Action0() => Run();
        public TResult Func0<TResult>() => (TResult)Run();
        public void Action1<T1>(T1 a) => Run(a);
        public TResult Func1<T1, TResult>(T1 a) => (TResult)Run(a);
        public void Action2<T1, T2>(T1 a, T2 b) => Run(a, b);
        public TResult Func2<T1, T2, TResult>(T1 a, T2 b) => (TResult)Run(a, b);
        public void Action3<T1, T2, T3>(T1 a, T2 b, T3 c) => Run(a, b, c);
        public TResult Func3<T1, T2, T3, TResult>(T1 a, T2 b, T3 c) => (TResult)Run(a, b, c);
        public void Action4<T1, T2, T3, T4>(T1 a, T2 b, T3 c, T4 d) => Run(a, b, c, d);
        public TResult Func4<T1, T2, T3, T4, TResult>(T1 a, T2 b, T3 c, T4 d) => (TResult)Run(a, b, c, d);
        public void Action5<T1, T2, T3, T4, T5>(T1 a, T2 b, T3 c, T4 d, T5 e) => Run(a, b, c, d, e);
        public TResult Func5<T1, T2, T3, T4, T5, TResult>(T1 a, T2 b, T3 c, T4 d, T5 e) => (TResult)Run(a, b, c, d, e);
        public void Action6<T1, T2, T3, T4, T5, T6>(T1 a, T2 b, T3 c, T4 d, T5 e, T6 f) => Run(a, b, c, d, e, f);

        public TResult Func6<T1, T2, T3, T4, T5, T6, TResult>(T1 a, T2 b, T3 c, T4 d, T5 e, T6 f) =>
            (TResult)Run(a, b, c, d, e, f);

        private static Type[] Signature(IList<ParameterExpression> parameters, Type result) =>
            parameters.Select(parameter => parameter.Type).Append(result).Where(type => type != typeof(void)).ToArray();

        private object Run(params object[] arguments) =>
            _lambda.Body.Evaluate(new Scope(_outer, _lambda.Parameters, arguments));
    }
}
