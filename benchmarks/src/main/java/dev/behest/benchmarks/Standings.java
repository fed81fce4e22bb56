package dev.behest.benchmarks;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.StringJoiner;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jspecify.annotations.Nullable;

/** All the runtimes' figures, as a table and as a chart. */
final class Standings {
  private record Column(String title, boolean isMissing, Map<Measure, Figure> figures) {}

  private final Set<Measure> measures;
  private final Map<Peer, Column> columns = new EnumMap<>(Peer.class);

  Standings(Set<Measure> measures) {
    this.measures = measures;
  }

  void add(Peer peer, @Nullable String version, Map<Measure, Figure> figures) {
    String title = version == null ? peer.title() : (peer.title() + " " + version).strip();
    columns.put(peer, new Column(title, version == null, figures));
  }

  String table() {
    StringJoiner heads = row().add("Measure");
    columns.values().forEach(column -> heads.add(column.title()));
    StringBuilder table = new StringBuilder(heads.add("Lead").add("Target").toString());
    StringJoiner rule = row();
    Collections.nCopies(columns.size() + 3, "---").forEach(rule::add);
    table.append(rule);
    for (Measure measure : measures) {
      StringJoiner cells = row().add(measure.title);
      for (Column column : columns.values()) {
        Figure figure = column.figures().getOrDefault(measure, Figure.UNSUPPORTED);
        cells.add(column.isMissing() ? "missing" : figure.format(measure));
      }
      OptionalDouble lead =
          columns.keySet().stream()
              .mapMultiToDouble((peer, all) -> lead(measure, peer).ifPresent(all))
              .min();
      cells.add(lead.isEmpty() ? "" : String.format(Locale.ROOT, "%,.2f", lead.getAsDouble()));
      cells.add(lead.isEmpty() ? "" : verdict(measure, lead.getAsDouble()));
      table.append(cells);
    }
    return table.toString();
  }

  /** Leaves out the runs that were cut off. */
  void drawChart(Path file) throws IOException {
    DefaultCategoryDataset leads = new DefaultCategoryDataset();
    for (Measure measure : measures) {
      columns.forEach(
          (peer, column) -> {
            if (!column.figures().getOrDefault(measure, Figure.UNSUPPORTED).isBound()) {
              String name = measure.title.replaceAll(" \\([^(]*\\)$", "");
              lead(measure, peer).ifPresent(lead -> leads.addValue(lead, column.title(), name));
            }
          });
    }
    JFreeChart chart =
        ChartFactory.createBarChart(
            null, null, null, leads, PlotOrientation.HORIZONTAL, true, false, false);
    LogAxis axis = new LogAxis("How many times as fast Behest is");
    axis.setTickUnit(new NumberTickUnit(1));
    axis.setNumberFormatOverride(new DecimalFormat("#,##0.#"));
    CategoryPlot plot = chart.getCategoryPlot();
    plot.setRangeAxis(axis);
    plot.setBackgroundPaint(Color.WHITE);
    plot.setRangeGridlinePaint(Color.GRAY);
    plot.addRangeMarker(new ValueMarker(1, Color.BLACK, plot.getOutlineStroke()));
    BarRenderer bars = (BarRenderer) plot.getRenderer();
    bars.setBarPainter(new StandardBarPainter());
    bars.setBase(1);
    bars.setItemMargin(0);
    List<Integer> colours = List.of(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9);
    colours.forEach(colour -> bars.setSeriesPaint(colours.indexOf(colour), new Color(colour)));
    plot.getDomainAxis().setMaximumCategoryLabelWidthRatio(0.5f);
    ChartUtils.saveChartAsPNG(file.toFile(), chart, 900, 560);
  }

  private OptionalDouble lead(Measure measure, Peer over) {
    Figure ours = figure(Peer.BEHEST, measure);
    Figure theirs = figure(over, measure);
    return measure.target > 0 && over != Peer.BEHEST && ours.isKnown() && theirs.isKnown()
        ? OptionalDouble.of(measure.advantage(ours.value(), theirs.value()))
        : OptionalDouble.empty();
  }

  private Figure figure(Peer peer, Measure measure) {
    Column column = columns.get(peer);
    return column == null
        ? Figure.UNSUPPORTED
        : column.figures().getOrDefault(measure, Figure.UNSUPPORTED);
  }

  private static String verdict(Measure measure, double lead) {
    return new DecimalFormat("0.##").format(measure.target)
        + (lead >= measure.target ? ", met" : ", **missed**");
  }

  private static StringJoiner row() {
    return new StringJoiner(" | ", "| ", " |\n");
  }
}
