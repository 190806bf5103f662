package hostnameoperator.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Makes SIGTERM a normal exit. The JVM's own handler exits with 143, which Kubernetes shows as {@code Error}. The JDK's
 * API is called by reflection, because the compiler's warning about it cannot be suppressed.
 */
final class StopSignal {
    private volatile boolean received;

    void install(ConsoleLog log) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle exit = MethodHandles.lookup().bind(this, "exit", MethodType.methodType(void.class));
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("TERM"),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(exit, 0, signal)));
        } catch (ReflectiveOperationException e) {
            log.warn("A stop by SIGTERM will exit with 143, because this JVM does not let us handle it: " + e);
        }
    }

    boolean received() {
        return received;
    }

    /** The shutdown hooks run as they do after the JVM's handler, and one of them gives the Lease up. */
    void exit() {
        received = true;
        System.exit(ExitCode.OK);
    }
}
