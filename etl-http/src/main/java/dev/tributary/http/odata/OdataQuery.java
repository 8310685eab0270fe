package dev.tributary.http.odata;

import static java.util.stream.Collectors.joining;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.data.text.TextStyle;
import dev.tributary.http.Addresses;
import java.net.URI;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** What is asked of the service. With no properties, it asks for all. */
record OdataQuery(String entitySet, List<Property> properties, String filter, boolean isDataverse, Days days) {
    /** The first page; {@code top} limits the rows, unless it is 0. */
    URI address(URI root, int top) {
        StringJoiner options = new StringJoiner("&", "?", "").setEmptyValue("");
        String select = properties.stream()
                .map(Property::name)
                .filter(name -> !name.isEmpty())
                .distinct()
                .map(Addresses::encode)
                .collect(joining(","));
        if (!select.isEmpty()) {
            options.add("$select=" + select);
        }
        if (!filter.isEmpty()) {
            options.add("$filter=" + Addresses.encode(filter));
        }
        if (top > 0) {
            options.add("$top=" + top);
        }
        return URI.create(root + Addresses.encode(entitySet) + options);
    }

    /** The Prefer header. Dataverse ignores $top beside a page size, so a sample passes 0. */
    String preferences(int pageSize) {
        String annotations = properties.stream()
                .map(Property::annotation)
                .filter(annotation -> !annotation.isEmpty())
                .distinct()
                .collect(joining(","));
        return Stream.of(
                        pageSize == 0 ? "" : "odata.maxpagesize=" + pageSize,
                        annotations.isEmpty() ? "" : "odata.include-annotations=\"" + annotations + "\"")
                .filter(preference -> !preference.isEmpty())
                .collect(joining(","));
    }

    ColumnReader columnReader() {
        return new ColumnReader(properties.stream().map(Property::column).toList(), TextStyle.PLAIN, null);
    }

    /** May ask the service about the columns in the filter. */
    OdataQuery comparingDays() {
        return new OdataQuery(entitySet, properties, days.inFilter(filter), isDataverse, days);
    }

    OdataQuery selecting(List<Property> others) {
        return new OdataQuery(entitySet, others, filter, isDataverse, days);
    }
}
