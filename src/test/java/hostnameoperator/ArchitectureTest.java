package hostnameoperator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows between packages that docs/design.md draws. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("hostnameoperator");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model   | model                               | java
            route   | model route                         | com.fasterxml.jackson
            plan    | model route plan                    | java
            kube    | model kube                          | com.fasterxml.jackson io.kubernetes okhttp3 okio org.yaml
            config  | model config                        | jakarta org.eclipse.microprofile.config
            dns     | model dns                           | org.xbill.DNS
            control | model route plan kube dns config control | jakarta javax.management
            web     | model config control web            | jakarta org.eclipse.microprofile org.yaml
            cli     | model route plan kube dns config cli   | com.fasterxml.jackson picocli
            """)
    void aPackageUsesOnlyWhatItMay(String room, String ours, String libraries) {
        String[] allowed = Stream.concat(
                        Stream.of(ours.split(" ")).map(name -> "hostnameoperator." + name),
                        Stream.of((libraries + " java org.jspecify").split(" ")).map(name -> name + ".."))
                .toArray(String[]::new);

        classes()
                .that()
                .resideInAPackage("hostnameoperator." + room)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsListedAbove() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackageName).distinct()).hasSize(9);
    }

    @Test
    void planningHasNoClockThreadsOrFiles() {
        noClasses()
                .that()
                .resideInAnyPackage("hostnameoperator.plan", "hostnameoperator.route")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(System.class, Thread.class, Clock.class, Random.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("java.util.concurrent..", "java.nio.file..", "java.net..", "java.util.logging..")
                .check(PRODUCT);
    }
}
