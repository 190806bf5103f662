package hostnameoperator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hostnameoperator.plan.gateway.GatewayImplementation;
import hostnameoperator.plan.gateway.GatewayImplementations;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Ticker;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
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

    /** A top-level package, the other packages of ours that it may use, and the libraries that it may use. */
    private static final String ALLOWED = """
            text       |                                                       |
            net        | text                                                  |
            resource   |                                                       |
            api        | text net resource                                     |
            akash      | text net resource api                                 |
            cluster    | text net resource api akash                           |
            runtime    |                                                       | jakarta
            dns        | net runtime                                           | org.xbill.DNS
            probe      | text net resource runtime                             | okhttp3
            plan       | text net resource api akash cluster runtime           | com.fasterxml.jackson
            view       | net resource api akash plan                           | jakarta.json.bind.annotation
            config     | text net resource api plan                            | jakarta org.eclipse.microprofile
            kube       | text net resource api akash cluster runtime           | com.fasterxml com.github.benmanes jakarta.inject javax.net io.kubernetes okhttp3 okio org.yaml
            controller | text net resource api akash cluster dns probe plan config kube runtime | jakarta javax.management
            web        | text net resource api akash cluster plan view config kube controller runtime | com.github.benmanes com.ibm.wsspi.http jakarta org.eclipse org.yaml
            cli        | text net resource api akash cluster dns probe plan view config kube runtime | com.fasterxml picocli io.smallrye.config org.eclipse.microprofile.config
            """;

    static Stream<String> topLevelPackages() {
        return PRODUCT.stream()
                .map(type -> type.getPackageName().split("\\.")[1])
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("topLevelPackages")
    void aPackageUsesOnlyWhatItsRowAllows(String name) {
        String[] row = ALLOWED.lines()
                .filter(line -> line.startsWith(name + " "))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Add a row for the package " + name))
                .split("\\|", -1);
        String[] allowed = Stream.concat(
                        words(row[0] + row[1]).map(ours -> ROOT + ours), words(row[2] + " java org.jspecify"))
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

    private static Stream<String> words(String text) {
        return Stream.of(text.strip().split(" +"));
    }

    @Test
    void topLevelPackagesHaveNoCycle() {
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(PRODUCT);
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

    @Test
    void planningUsesNoClockThreadOrIo() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "plan..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(
                        System.class, Thread.class, Clock.class, MonotonicClock.class, Ticker.class, Random.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("java.util.concurrent..", "java.nio.file..", "java.net..", "java.util.logging..")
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
