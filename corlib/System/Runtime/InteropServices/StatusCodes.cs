namespace System.Runtime.InteropServices
{
    /// <summary>The exceptions that stand for failing HRESULTs. The pairs are those that .NET 10 gives.</summary>
    internal static class StatusCodes
    {
        public static Exception ExceptionFor(int code)
        {
            Exception exception = Make((uint)code, "Native code failed with HRESULT 0x" + code.ToString("X8") + ".");
            exception.HResult = code;
            return exception;
        }

        private static Exception Make(uint code, string message)
        {
            switch (code)
            {
                case 0x8000211D:
                    return new Reflection.AmbiguousMatchException(message);
                case 0x80004001:
                    return new NotImplementedException(message);
                case 0x80004002:
                    return new InvalidCastException(message);
                case 0x80004003:
                    return new NullReferenceException(message);
                case 0x8002000E:
                    return new Reflection.TargetParameterCountException(message);
                case 0x80020012:
                case 0x800A000B:
                    return new DivideByZeroException(message);
                case 0x80030003:
                case 0x80070003:
                case 0x800A004C:
                    return new IO.DirectoryNotFoundException(message);
                case 0x80070002:
                case 0x80070015:
                case 0x80070035:
                case 0x80070043:
                case 0x8007007B:
                case 0x8007007E:
                case 0x80070485:
                case 0x80070574:
                case 0x800A0035:
                    return new IO.FileNotFoundException(message);
                case 0x80070004:
                case 0x80070020:
                case 0x80070021:
                case 0x8007006E:
                case 0x800703ED:
                case 0x800703EE:
                case 0x8007045A:
                case 0x80070571:
                case 0x80131016:
                case 0x80131040:
                case 0x80131047:
                case 0x80131621:
                    return new IO.FileLoadException(message);
                case 0x80070005:
                case 0x800A004B:
                case 0x800A014F:
                    return new UnauthorizedAccessException(message);
                case 0x8007000B:
                case 0x800700B6:
                case 0x800700C0:
                case 0x800700C1:
                case 0x800703E6:
                case 0x80070482:
                case 0x80070570:
                case 0x80131018:
                case 0x8013101B:
                case 0x80131058:
                case 0x80131107:
                case 0x8013110E:
                case 0x80131124:
                case 0x80131192:
                case 0x8013141D:
                    return new BadImageFormatException(message);
                case 0x8007000E:
                case 0x800A0007:
                    return new OutOfMemoryException(message);
                case 0x80070026:
                case 0x800A003E:
                    return new IO.EndOfStreamException(message);
                case 0x80070057:
                case 0x800A01C1:
                case 0x800A01C2:
                    return new ArgumentException(message);
                case 0x800700CE:
                    return new IO.PathTooLongException(message);
                case 0x80070216:
                    return new ArithmeticException(message);
                case 0x800703E9:
                case 0x800A001C:
                    return new StackOverflowException(message);
                case 0x80070459:
                case 0x80131502:
                    return new ArgumentOutOfRangeException(null, message);
                case 0x800A0006:
                case 0x80131516:
                    return new OverflowException(message);
                case 0x800A0009:
                case 0x80131508:
                    return new IndexOutOfRangeException(message);
                case 0x800A0039:
                case 0x80131620:
                    return new IO.IOException(message);
                case 0x800A0046:
                case 0x800A01A3:
                case 0x8013141A:
                case 0x8013141E:
                case 0x80131420:
                case 0x8013150A:
                    return new Security.SecurityException(message);
                case 0x800A01B6:
                case 0x800A01BD:
                case 0x800A01CA:
                case 0x800A01CB:
                case 0x80131515:
                    return new NotSupportedException(message);
                case 0x800A01CD:
                case 0x80131512:
                    return new MissingMemberException(message);
                case 0x8013106A:
                    return new Runtime.AmbiguousImplementationException(message);
                case 0x801311E6:
                case 0x80131510:
                    return new MethodAccessException(message);
                case 0x80131430:
                    return new Security.Cryptography.CryptographicException(message);
                case 0x80131500:
                    return new Exception(message);
                case 0x80131501:
                    return new SystemException(message);
                case 0x80131503:
                    return new ArrayTypeMismatchException(message);
                case 0x80131506:
                    return new ExecutionEngineException(message);
                case 0x80131507:
                    return new FieldAccessException(message);
                case 0x80131509:
                    return new InvalidOperationException(message);
                case 0x8013150C:
                    return new Runtime.Serialization.SerializationException(message);
                case 0x8013150D:
                    return new Security.VerificationException(message);
                case 0x80131511:
                    return new MissingFieldException(message);
                case 0x80131513:
                    return new MissingMethodException(message);
                case 0x80131517:
                    return new RankException(message);
                case 0x80131518:
                    return new Threading.SynchronizationLockException(message);
                case 0x8013151A:
                    return new MemberAccessException(message);
                case 0x80131520:
                    return new Threading.ThreadStateException(message);
                case 0x80131522:
                    return new TypeLoadException(message);
                case 0x80131523:
                    return new EntryPointNotFoundException(message);
                case 0x80131524:
                    return new DllNotFoundException(message);
                case 0x80131528:
                    return new NotFiniteNumberException(message);
                case 0x80131530:
                    return new Threading.ThreadAbortException(message);
                case 0x80131532:
                    return new Resources.MissingManifestResourceException(message);
                case 0x80131534:
                    return new TypeInitializationException(null, null);
                case 0x80131535:
                    return new Runtime.InteropServices.MarshalDirectiveException(message);
                case 0x80131537:
                    return new FormatException(message);
                case 0x80131539:
                    return new PlatformNotSupportedException(message);
                case 0x8013153A:
                    return new InvalidProgramException(message);
                case 0x8013153B:
                    return new OperationCanceledException(message);
                case 0x80131541:
                    return new DataMisalignedException(message);
                case 0x80131543:
                    return new TypeAccessException(message);
                case 0x80131578:
                    return new InsufficientExecutionStackException(message);
                case 0x80131600:
                    return new ApplicationException(message);
                case 0x80131603:
                    return new Reflection.TargetException(message);
                case 0x80131605:
                    return new Reflection.CustomAttributeFormatException(message);
                case 0x80131622:
                    return new ObjectDisposedException(null, message);
                default:
                    return new COMException(message, (int)code);
            }
        }
    }
}
