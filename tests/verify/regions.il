// Exception clauses, and the ways into and out of them.
.assembly extern mscorlib { }
.assembly test { }

.method static void Nested() {
    .try { .try { leave inner } catch [mscorlib]System.Exception { pop .try { rethrow } finally { endfinally } }
inner: leave end
    } filter { pop ldc.i4.1 endfilter } { pop leave inner }
end: ret
}
.method static void BranchOut() { // VER3002 BranchOut: out of a try block
    .try { br end } finally { endfinally }
end: ret
}
.method static void FallOut() { .try { nop } finally { endfinally } ret } // VER3002 FallOut: out of a try block
.method static void BranchIn() { // VER3002 BranchIn: enter at the start
    br middle
    .try { nop middle: leave end } finally { endfinally }
end: ret
}
.method static void IntoHandler() { // VER3002 IntoHandler: only an exception
    .try { leave inside } catch [mscorlib]System.Exception { inside: leave end }
end: ret
}
.method static void LeaveFinally() { // VER3002 LeaveFinally: expected endfinally
    .try { leave end } finally { leave end }
end: ret
}
.method static void Return() { .try { ret } finally { endfinally } } // VER3002 Return: expected leave
.method static void Loaded() { // VER3002 Loaded: at the start of a try block
    ldnull .try { pop leave end } finally { endfinally }
end: ret
}
.method static void Rethrow() { rethrow } // VER3002 Rethrow: in a catch handler
.method static void End() { endfinally } // VER3002 End: in a finally
.method static void Verdict() { // VER3006 Verdict: endfilter found object, expected int
    .try { leave end } filter { endfilter } { pop leave end }
end: ret
}
.method static void Caught(string a) { // VER3006 Caught: found System.Exception, expected string
    .try { leave end } catch [mscorlib]System.Exception { starg 0 leave end }
end: ret
}
.method static void Overlap() { // VER3002 Overlap: overlaps
a: nop
b: leave end
c: leave end
d: endfinally
e: endfinally
end: ret
    .try a to c finally handler d to e
    .try b to d finally handler e to end
}
.method static void Throw() { ldc.i4.0 throw } // VER3006 Throw: expected an object
