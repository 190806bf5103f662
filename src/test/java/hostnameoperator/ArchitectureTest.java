package hostnameoperator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hostnameoperator.handover.GatewaySwitchPlanner;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.plan.Planner;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.preview.Preview;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.route.DeletionGuard;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Ticker;
import hostnameoperator.status.OperatorStatusBuilder;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.PolicyStatusBuilder;
import hostnameoperator.status.StatusEvents;
import hostnameoperator.status.advice.Advice;
import hostnameoperator.tls.OrderQueue;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Enforces the dependencies between packages that docs/design.md describes. */
class ArchitectureTest {
    private static final String ROOT = "hostnameoperator.";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("hostnameoperator");

    /** The packages from the bottom up. Each may use only those in earlier rows, and the libraries in its own. */
    private static final List<String> LAYERS = """
            text resource runtime           | jakarta
            net                             | okhttp3
            api                             |
            akash                           |
            cluster                         | com.fasterxml.jackson
            core                            | com.fasterxml.jackson
            poll                            |
            kube                            | com.fasterxml com.github.benmanes jakarta.inject javax.net \
                                              io.kubernetes okhttp3 okio org.yaml
            remedy                          |
            dns reservation proxy migration | com.fasterxml.jackson com.github.benmanes org.xbill.DNS
            tls serving                     | com.fasterxml.jackson com.github.benmanes okhttp3
            route record operator           | com.fasterxml.jackson
            policy                          | com.fasterxml.jackson
            plan                            |
            status                          |
            preview handover view config    | com.fasterxml.jackson jakarta org.eclipse.microprofile
            install                         | com.fasterxml.jackson
            check                           | com.fasterxml.jackson
            controller                      | jakarta javax.management
            web                             | com.github.benmanes com.ibm.wsspi.http jakarta org.eclipse org.yaml
            cli                             | com.fasterxml picocli io.smallrye.config org.eclipse.microprofile.config
            """.lines().toList();

    static Stream<String> topLevelPackages() {
        return PRODUCT.stream()
                .map(type -> type.getPackageName().split("\\.")[1])
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("topLevelPackages")
    void aPackageUsesOnlyLowerLayersAndTheLibrariesOfItsRow(String name) {
        String row = LAYERS.stream()
                .filter(line -> column(line, 0).anyMatch(name::equals))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Add the package " + name + " to a row"));
        Stream<String> ours = Stream.concat(
                Stream.of(name),
                LAYERS.stream().takeWhile(line -> !line.equals(row)).flatMap(line -> column(line, 0)));
        String[] allowed = Stream.concat(ours.map(ROOT::concat), column(row + " java org.jspecify", 1))
                .map(each -> each + "..")
                .toArray(String[]::new);

        classes()
                .that()
                .resideInAPackage(ROOT + name + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PRODUCT);
    }

    private static Stream<String> column(String row, int index) {
        return Stream.of(row.split("\\|", -1)[index].strip().split(" +"));
    }

    @Test
    void noTwoPackagesFormACycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    static Stream<String> gatewayPackages() {
        return GatewayImplementations.all().stream().map(each -> each.getClass().getPackageName());
    }

    @ParameterizedTest
    @MethodSource("gatewayPackages")
    void onlyTheRegistryKnowsAGatewayImplementation(String implementation) {
        noClasses()
                .that()
                .resideOutsideOfPackage(implementation)
                .and()
                .doNotBelongToAnyOf(GatewayImplementations.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(implementation)
                .check(PRODUCT);
    }

    @Test
    void eachGatewayImplementationIsRegistered() {
        assertThat(PRODUCT.get(GatewayImplementation.class).getAllSubclasses())
                .map(type -> type.getPackageName())
                .containsExactlyInAnyOrderElementsOf(gatewayPackages().toList());
    }

    /** All that these use, directly or not. A feature's package also holds its look-ups, which they must not reach. */
    private static Set<JavaClass> planning() {
        Set<JavaClass> reached = new HashSet<>();
        Deque<JavaClass> next = Stream.of(
                        Planner.class,
                        Snapshots.class,
                        Outcome.class,
                        Advice.class,
                        Preview.class,
                        ReleasePlan.class,
                        GatewaySwitchPlanner.class,
                        DeletionGuard.class,
                        OrderQueue.class,
                        OperatorStatusBuilder.class,
                        PolicyStatusBuilder.class,
                        StatusEvents.class)
                .map(PRODUCT::get)
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!next.isEmpty()) {
            JavaClass type = next.pop();
            // The package net only parses names and addresses, for which it needs classes of java.net.
            if (type.getPackageName().startsWith(ROOT)
                    && !type.getPackageName().equals(ROOT + "net")
                    && reached.add(type)) {
                type.getDirectDependenciesFromSelf()
                        .forEach(used -> next.add(used.getTargetClass().getBaseComponentType()));
            }
        }
        return reached;
    }

    @Test
    void planningUsesNoClockThreadOrIo() {
        Set<JavaClass> planning = planning();
        noClasses()
                .that(DescribedPredicate.describe("take part in planning", planning::contains))
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(
                        System.class, Thread.class, Clock.class, MonotonicClock.class, Ticker.class, Random.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.util.concurrent..",
                        "java.nio.file..",
                        "java.net..",
                        "java.util.logging..",
                        "okhttp3..",
                        "org.xbill..",
                        ROOT + "kube..")
                .check(PRODUCT);
    }

    @Test
    void theControllerReadsTheTimeOnlyFromItsInjectedClock() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "cli..", ROOT + "runtime..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .check(PRODUCT);
    }
}
