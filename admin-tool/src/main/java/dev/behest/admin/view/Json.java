package dev.behest.admin.view;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.Ending;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The objects that {@code --json} prints. Programs rely on these field names. */
public final class Json {
  private Json() {}

  public static void print(JsonElement element) {
    Terminal.answer(
        new GsonBuilder().serializeNulls().disableHtmlEscaping().create().toJson(element));
  }

  public static <T> JsonArray array(List<T> items, Function<T, JsonElement> toJson) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(toJson.apply(item)));
    return array;
  }

  public static JsonArray strings(List<String> texts) {
    JsonArray array = new JsonArray();
    texts.forEach(array::add);
    return array;
  }

  public static JsonObject job(Records.Job job) {
    Ending ending = job.ending();
    JsonObject object = withId(job.id());
    object.addProperty("program", job.name());
    object.add("arguments", strings(job.arguments()));
    object.addProperty("state", Words.of(job.state()));
    object.addProperty("submitted", instant(job.submitted()));
    object.addProperty("ended", instant(job.ended()));
    object.addProperty("ordersMade", job.ordersMade());
    object.addProperty("ordersRun", job.ordersRun());
    object.addProperty("exitCode", ending == null ? null : ending.exitCode());
    object.addProperty("failure", ending == null ? null : ending.failure());
    return object;
  }

  public static JsonObject count(Records.Count count) {
    JsonObject object = new JsonObject();
    object.addProperty("procedure", OrderHeader.nameOf(count.procedure()));
    object.addProperty("client", count.client());
    object.addProperty("made", count.made());
    object.addProperty("run", count.ran());
    return object;
  }

  public static JsonObject order(Records.Order order) {
    JsonObject object = withId(order.id());
    object.addProperty("job", order.job().toString());
    object.addProperty("parent", Objects.toString(order.parent(), null));
    object.addProperty("procedure", OrderHeader.nameOf(order.procedure()));
    object.addProperty("calledAt", order.site().isEmpty() ? null : order.site());
    object.addProperty("state", Words.of(order.state()));
    object.addProperty("client", order.client());
    object.addProperty("attempts", order.attempts());
    object.addProperty("recorded", instant(order.recorded()));
    object.addProperty("started", instant(order.started()));
    object.addProperty("ended", instant(order.ended()));
    object.addProperty("failure", order.failure());
    return object;
  }

  public static JsonObject client(Server.Client client) {
    JsonObject object = withId(client.name());
    object.addProperty("address", client.address());
    object.addProperty("pid", client.pid());
    object.addProperty("slots", client.slots());
    object.addProperty("busySlots", client.busySlots());
    object.addProperty("assigned", client.assigned());
    object.addProperty("ordersRun", client.ran());
    object.addProperty("joined", instant(client.joined()));
    object.addProperty("onlyJob", Objects.toString(client.onlyJob(), null));
    object.addProperty("site", client.traits().site());
    object.add("labels", strings(client.traits().labels()));
    object.addProperty("watts", client.traits().watts() == 0 ? null : client.traits().watts());
    object.add("devices", array(client.devices(), Json::device));
    object.add("largeValueBytes", new Gson().toJsonTree(client.traffic()));
    return object;
  }

  private static JsonObject device(DeviceInfo device) {
    JsonObject object = new JsonObject();
    object.addProperty("name", device.name());
    object.addProperty("cpu", device.isCpu());
    return object;
  }

  public static JsonObject portion(PortionTime portion) {
    JsonObject object = new JsonObject();
    object.addProperty("kind", portion.isParallel() ? "P" : "S");
    object.addProperty("place", portion.place());
    object.addProperty("device", portion.device());
    object.addProperty("runs", portion.runs());
    object.addProperty("seconds", portion.nanos() / 1e9);
    return object;
  }

  /** Takes each name before its value, which is an element, a number, a boolean, a text or null. */
  public static JsonObject of(@Nullable Object... namesAndValues) {
    JsonObject object = new JsonObject();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.add(
          String.valueOf(namesAndValues[i]),
          switch (namesAndValues[i + 1]) {
            case null -> JsonNull.INSTANCE;
            case JsonElement element -> element;
            case Number number -> new JsonPrimitive(number);
            case Boolean flag -> new JsonPrimitive(flag);
            case Object text -> new JsonPrimitive(text.toString());
          });
    }
    return object;
  }

  public static JsonObject withId(Object id) {
    JsonObject object = new JsonObject();
    object.addProperty("id", id.toString());
    return object;
  }

  private static @Nullable String instant(long millis) {
    return millis == 0 ? null : Instant.ofEpochMilli(millis).toString();
  }
}
