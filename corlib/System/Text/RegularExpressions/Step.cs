namespace System.Text.RegularExpressions
{
    internal enum Step
    {
        One,
        Many,
        Anchor,
        Reference,
        Fork,
        Jump,
        Mark,
        Capture,
        LoopStart,
        LoopTest,
        LoopEnter,
        Atomic,
        Look,
        IfLook,
        IfGroup,
        Accept,
    }
}
