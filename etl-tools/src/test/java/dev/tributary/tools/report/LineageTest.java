package dev.tributary.tools.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LineageTest extends Reported {
    private static final String PEOPLE = """
            <csv-source name="people" path="people.csv" sorted-by="id">
              <column name="id" type="int32"/><column name="name"/><column name="amount" type="int32"/>
            </csv-source>
            """;

    @Test
    void followsValuesAndNotNamesThroughASwap() {
        assertThat(origins(ORDERS
                        + "<select columns='id as amount, amount as id'/><sort by='id' columns='id as x, amount'/>"))
                .containsExactly("x: orders.amt", "amount: orders.id");
    }

    @Test
    void theKeyOfAFullJoinComesFromBothSides() {
        String join =
                "<merge-join left='orders' right='people' type='%s' columns='id, left.amount, right.amount as other'/>";
        assertThat(origins(ORDERS + PEOPLE + join.formatted("full")))
                .containsExactly("id: orders.id people.id", "amount: orders.amt", "other: people.amount");
        assertThat(origins(ORDERS + PEOPLE + join.formatted("left"))).startsWith("id: orders.id");
    }

    @Test
    void aLookupAddsColumnsOfItsReference() {
        assertThat(
                        origins(
                                ORDERS + PEOPLE
                                        + "<lookup input='orders' reference='people' on='id' columns='amount as limit' no-match='ignore'/>"))
                .containsExactly("id: orders.id", "amount: orders.amt", "limit: people.amount");
    }

    @Test
    void aUnionHasEveryInputThatHasTheColumn() {
        assertThat(origins(ORDERS + PEOPLE + "<union-all inputs='orders, people'/>"))
                .containsExactly("id: orders.id people.id", "amount: orders.amt people.amount", "name: people.name");
    }

    @Test
    void expressionsAndAggregatesHaveWhatTheyRead() {
        assertThat(origins(PEOPLE + """
                <derive name="d"><column name="amount">id * 2</column><column name="both">id + amount</column></derive>
                <convert name="c"><column name="wide" from="both" type="int64"/></convert>
                <aggregate name="a" group-by="name">
                  <column name="n">count(*)</column><column name="top">max(amount)</column><column name="all">sum(wide)</column>
                </aggregate>
                """))
                .containsExactly("name: people.name", "n: ", "top: people.id", "all: people.id people.amount");
        assertThat(component("out").at("/written/3/changes").findValuesAsString("formula"))
                .containsExactly("id + amount", "both as int64", "sum(wide)");
    }

    @Test
    void pivotAndUnpivotKeepTheOriginsOfTheirValues() {
        assertThat(origins(PEOPLE + """
                <unpivot key="what" value="n"><column name="id"/><column name="amount"/></unpivot>
                <sort by="name"/>
                <pivot group-by="name" key="what" value="n"><column name="id"/><column name="amount"/></pivot>
                """))
                .containsExactly("name: people.name", "id: people.id people.amount", "amount: people.id people.amount");
    }

    @Test
    void errorColumnsOfTwoComponentsAreNotMixedUp() {
        assertThat(origins(ORDERS + """
                <derive name="a" on-error="redirect"><column name="x">id / amount</column></derive>
                <derive name="b" on-error="redirect"><column name="y">1 / (id - 1)</column></derive>
                <discard/>
                <lookup input="a.error" reference="b.error" on="id" columns="error_code as other" no-match="ignore"/>
                <select columns="error_code, other"/>
                """))
                .containsExactly("error_code: a.error.error_code", "other: b.error.error_code");
    }

    @Test
    void aDestinationHasOnlyTheColumnsThatItWrites() {
        project.runFlow(ORDERS + "<csv-destination name='out' path='out.csv' columns='amount as total'/>")
                .succeeds();
        assertThat(written()).containsExactly("total: orders.amt");
        assertThat(component("out").findValuesAsString("renamedFrom")).containsExactly("amt", "amount");
    }

    private List<String> origins(String components) {
        project.runFlow(components + "<csv-destination name='out' path='out.csv'/>")
                .succeeds();
        return written();
    }

    private List<String> written() {
        return component("out")
                .get("written")
                .valueStream()
                .map(written -> written.at("/column/name").asString() + ": "
                        + written.at("/column/origins")
                                .valueStream()
                                .map(LineageTest::nameOf)
                                .collect(joining(" ")))
                .toList();
    }

    private static String nameOf(JsonNode origin) {
        return origin.get("stream").asString() + "." + origin.get("column").asString();
    }
}
