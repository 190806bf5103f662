package hostnameoperator.cli;

import hostnameoperator.config.Settings;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.auth.ConfigLocation;
import hostnameoperator.text.Build;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;

/** {@code run}: hosts Open Liberty in this JVM, so that a signal reaches it and its scratch folder can be removed. */
final class RunCommand {
    /** Threads for health checks, request headers and periodic tasks, in addition to the workers. */
    private static final int SPARE_THREADS = 12;
    /** What Open Liberty writes to its folder, with room for its logs. */
    private static final int SCRATCH_MIB = 16;

    private final Invocation invocation;
    private final Settings settings;

    RunCommand(Invocation invocation) {
        this.invocation = invocation;
        this.settings = Settings.of(invocation.settings());
    }

    int run() throws ClusterAccessException {
        // The server would also fail on these two, but seconds later. Only the server parses the kubeconfig,
        // because doing so here would load the parsers and the client a second time.
        ConfigLocation.find(settings.kubeconfig(), settings.context(), invocation.environment());
        String address = checkedAddress();

        invocation.flags().setForProcess();
        ConsoleLog log = ConsoleLog.install(settings.log());
        // Standard output carries only our log, so that it can be parsed.
        System.setOut(System.err);
        var stop = new StopSignal();
        stop.install(log);
        Path scratch = scratchFolder(log);
        var liberty = new Liberty(Path.of(System.getProperty("hostnameoperator.wlp")), scratch);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            liberty.stop(log);
            remove(scratch, log);
        }));
        liberty.run(Map.of(
                "hostnameoperator.host",
                address,
                "hostnameoperator.port",
                Integer.toString(settings.web().port()),
                "hostnameoperator.threads",
                Integer.toString(settings.work().workers() + SPARE_THREADS),
                "com.ibm.ws.logging.console.format",
                settings.log().json() ? "json" : "simple",
                // client-java's informer logs each relist and each stop as an error. We log the real errors.
                "com.ibm.ws.logging.trace.specification",
                "*=info:io.kubernetes.client.informer.*=off:hostnameoperator.*=all"));
        return stop.received() ? ExitCode.OK : ExitCode.FAILED;
    }

    /** Checks that the port is free, and returns the address in the form that Open Liberty expects. */
    private String checkedAddress() throws ClusterAccessException {
        Settings.Web web = settings.web();
        try (var socket = new ServerSocket(web.port(), 1, InetAddress.getByName(web.address()))) {
            return socket.getInetAddress().isAnyLocalAddress()
                    ? "*"
                    : socket.getInetAddress().getHostAddress();
        } catch (IOException e) {
            throw new ClusterAccessException("Cannot listen on %s:%d (rest-address, rest-port): %s."
                    .formatted(web.address(), web.port(), e.getMessage()));
        }
    }

    /** Open Liberty hangs if its folder is full. Only a write also shows a quota, so the space is tried out first. */
    private static Path scratchFolder(ConsoleLog log) throws ClusterAccessException {
        Path folder = null;
        try {
            folder = Files.createTempDirectory(Build.NAME + "-");
            try (OutputStream trial = Files.newOutputStream(
                    folder.resolve("trial"), StandardOpenOption.CREATE_NEW, StandardOpenOption.DELETE_ON_CLOSE)) {
                byte[] block = new byte[64 * 1024];
                for (int written = 0; written < SCRATCH_MIB << 20; written += block.length) {
                    trial.write(block);
                }
            }
            return folder;
        } catch (IOException e) {
            if (folder != null) {
                remove(folder, log);
            }
            throw new ClusterAccessException(
                    "Cannot write to %s (%s). Set TMPDIR to a writable folder with %d MiB free."
                            .formatted(System.getProperty("java.io.tmpdir"), cause(e), SCRATCH_MIB));
        }
    }

    /** The message of these two exceptions is only a path. */
    private static String cause(IOException error) {
        if (error instanceof NoSuchFileException) {
            return "it does not exist";
        }
        return error instanceof AccessDeniedException ? "permission denied" : String.valueOf(error.getMessage());
    }

    private static void remove(Path folder, ConsoleLog log) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException e) {
            log.warn("Cannot remove " + folder + ": " + e.getMessage());
        }
    }
}
