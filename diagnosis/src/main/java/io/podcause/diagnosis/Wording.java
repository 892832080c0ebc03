package io.podcause.diagnosis;

/** Words that show what part a line plays in a failed run, whatever the cause. */
final class Wording {
    /** A fault in the code itself, which no earlier message explains. */
    static final Regex BUG = Regex.anyOf(
            "runtime error|nil map|concurrent map|interface conversion|Segmentation fault|Option::unwrap\\(\\)",
            "out of bounds|Cannot find module|Uncaught Error: (?:Class|Call to)",
            "(?:NullPointer|NullReference|OutOfBounds|ClassCast|ClassNotFound)Exception",
            "(?:NoClassDefFound|ModuleNotFound|ZeroDivision)Error|Could not load file or assembly",
            "(?:Type|Reference|Syntax|Attribute|Name|Import|Index|NoMethod|NoSuchMethod|StackOverflow)Error");

    /** The line names code that is missing, and a class may be called AuthenticationException. */
    static final Regex NAMES_CODE = Regex.anyOf(
            "ClassNotFoundException|NoClassDefFoundError|NoSuchMethodError|ModuleNotFoundError",
            "cannot import name|Could not load file or assembly");

    /** The program ran out of patience. What it waited for is in its warnings, maybe long before. */
    static final Regex WAITED = Regex.anyOf(
            "(?i:caches? (?:to|did not) (?:be )?sync|timed out waiting|leader ?election lost|giving up|gave up)",
            "(?i:after \\d+ (?:retries|attempts|tries)|max(?:imum)? (?:retries|attempts)|retries exhausted)");

    /** The line ends without saying why, so the one above it knows better. */
    static final Regex NO_REASON = Regex.anyOf(
            "(?i:(?:failed to|unable to|could not|cannot) (?:connect|start|load|init)[\\w ]*\\W*$)",
            "(?i:(?:exiting|aborting|terminating|shutting down|(?:start ?up|initiali[sz]ation) failed)\\W*$)");

    /** The program says itself that it goes on. */
    static final Regex SURVIVED = Regex.anyOf(
            "(?i:using (?:the )?default|falling back|\\b(?:ignoring|skipping|continuing)\\b|will not be applied for)",
            "(?i:defaulting to|using built-?in|\\bno errors\\b|non-?fatal)",
            "(?i:(?:can|may) (?:safely )?be ignored|will be (?:disabled|ignored|generated))",
            "(?i:generating an? (?:random|new)|info: can not modify|unencrypted form|TLS handshake error from)",
            "(?:User|Deprecation|Future)Warning: ");

    /** Without such a word, chatter like "no cloud provider specified" only describes how the program starts. */
    static final Regex TROUBLE = Regex.anyOf(
            "(?i:err|fail|exception|can.?not|n't|could not|unable|refused|denied|forbidden|unauthori|invalid)",
            "(?i:timed? ?out|no such|no space|no matches|unreachable|in use|out of memory|sigsegv)",
            "(?i:retry|exit|must|require|expired|unavailable|not (?:ready|reachable|permitted|writ))");

    /** Many programs log without levels, and their plain lines are mostly progress. */
    static final Regex COMPLAINS = Regex.anyOf(
            "(?i:err|fail|exception|can.?not|n't|could not|unable|invalid|missing|must|fatal|panic|abort|refus|usage)",
            "(?i:timed out|segmentation|core dumped|corrupt|--help)");

    /** Each part of a program reports its own stop, and there may be dozens. */
    static final Regex STOPPING =
            Regex.anyOf("(?i)stop(?:ping|ped| requested)|shut(?:ting )?down|workers finished|clos(?:ing|ed)");

    static final Regex RETRYING = Regex.anyOf("(?i)retry|sleeping|waiting|trying again|not (?:ready )?yet");

    /** The wait ended well, so the complaints made during it explain nothing. */
    static final Regex RECOVERED = Regex.anyOf(
            "(?i:\\bis (?:now )?(?:up|ready|available)(?:[.!,]|$| -| after)|successfully connected)",
            "(?i:connection (?:established|successful)|connected successfully)");

    private Wording() {}
}
