package dev.behest.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.protocol.trace.Activity;
import dev.behest.protocol.trace.Effort;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageCodecTest {
  @Test
  void everyKindOfMessageComesBackEqual() {
    JobId job = new JobId(7);
    OrderId parent = OrderId.root(job);
    Payload inline = new Payload.Inline(new byte[] {1, 2});
    Payload.Stored stored = new Payload.Stored(DataId.of(new byte[0]), 1L << 33);
    UnreadyId unready = new UnreadyId(parent.child(0), 2);
    OrderHeader header = new OrderHeader(parent.child(1), parent, "a.B.c()V", "B.java:3");
    OrderSpec order =
        new OrderSpec(
            header,
            4,
            3,
            Needs.NONE,
            true,
            2,
            true,
            5,
            new JobSpec.Defaults(Map.of("unit", "m"), "de", "de-CH", "UTC"),
            List.of(inline, stored, unready));
    OrderSpec sibling =
        new OrderSpec(
            new OrderHeader(parent.child(2), parent, "a.B.c()V", "B.java:3"),
            4,
            3,
            Needs.DEVICE,
            false,
            1,
            false,
            0,
            null,
            List.of());
    JobSpec spec =
        new JobSpec(
            job,
            "näme",
            List.of(DataId.of(new byte[1])),
            List.of("a.B"),
            new JobSpec.Entry("a.B", null, List.of("", "x"), 3, Needs.DEVICE),
            new JobSpec.Settings(Map.of("k", "v"), "de", "de-CH", "UTC", "UTF-8"),
            DeviceChoice.OPENCL,
            true);
    AccessPattern pattern =
        new AccessPattern(
            "a.B.c()V",
            "in",
            1,
            2,
            3,
            List.of(new AccessPattern.Area(AccessPattern.Kind.RANDOM, 1, 2, 3, 4, 5, 6, 0.5)));
    List<Object> messages =
        List.of(
            new Report.Published(1, order),
            new Report.Published(1, sibling),
            new Command.Assign(job, Long.MAX_VALUE, spec.mainOrder(), 7),
            new Report.Finished(2, new Outcome.Succeeded(List.of(inline, stored))),
            new Report.Finished(2, new Outcome.Failed("text", inline, null)),
            new Command.Bound(3, parent, 5, new Outcome.SameAs(unready)),
            new Report.Heard(4, parent, 5),
            new Report.Claimed(4, parent),
            new Report.Dropped(4, List.of(parent, parent.child(1))),
            new Report.Said(4, new Printed(job, false, new byte[] {4})),
            new Command.Said(4, parent, 5, new Printed(job, true, new byte[] {5})),
            new Command.Confirm(4),
            new Command.AskHolding(),
            new Command.Ahead(1),
            new Command.Recall(2),
            new Command.Replicate(null, stored),
            new Command.Evict(stored.id()),
            new Command.Expect(job, pattern),
            new Report.Accessed(job, pattern),
            new Report.Traced(job, new byte[] {1, 2}),
            new Report.Running(
                List.of(
                    new Activity(
                        job, "slot 0", OrderId.root(job), "a.B.c()V", "B.java:1", 2, 0.5, true))),
            new Command.PlannedAway(job, List.of(OrderId.root(job))),
            new Report.Finished(3, new Outcome.Succeeded(List.of(), new Effort(1L << 40, 7, true))),
            new Report.Described(new Traits(null, List.of("big"), 1.5, 2, 3)),
            new Report.Has(stored, "a", 4),
            new Report.Evicted(stored.id()),
            new Report.Took(1, 2),
            new Report.Finished(
                2,
                new Outcome.Succeeded(
                    List.of(new Payload.Filed(inline, stored, List.of(stored), true)))),
            new Command.Upload(
                job,
                new Payload.Stored(DataId.of(new byte[2]), 2, new Payload.Holder("a", "::1", 3, 4)),
                Want.UNREACHABLE),
            new Command.Remake(job, new Payload.Stored(DataId.of(new byte[2]), 2)),
            new Report.Moved(new Traffic(1, 2, 3, 4, 5)),
            new Report.Keep(
                job,
                4,
                parent,
                new Kept.Result(parent.child(1), DataId.of(new byte[2]), List.of(inline, stored)),
                true),
            new Report.Keep(
                job,
                4,
                parent,
                new Kept.Crash(parent.child(1), DataId.of(new byte[2]), "how"),
                false),
            new Report.Keep(job, 4, parent, new Kept.Ancestor(parent.child(1)), false),
            new Report.Crashed(4, "how"),
            new Report.Holding(List.of(DataId.of(new byte[2]))),
            new Command.Capacity(job, 16),
            new Report.Withdrawn(4, parent),
            new Report.Appetite(1, 2, 3, true),
            new Report.Returned(5),
            new Report.Ended(6, Ending.failed("why")),
            new Report.Noted(7, header, OrderState.FAILED, 8, "trace"),
            new Report.Spent(
                1,
                parent,
                List.of(
                    new PortionTime(true, "B.java:3", "GPU", 2, 9),
                    new PortionTime(false, "after B.java:3", null, 1, 0))),
            new Report.SuitsDevices(job, "a.B.c()V"),
            new Report.Equipped(List.of(new DeviceInfo("GPU", false))),
            new Report.Counted(job, "a.B.c()V", 9, 10),
            new Printed(job, true, new byte[] {3}),
            new Command.Open(spec),
            new Command.Abandon(11),
            new Command.Share(List.of(job), 12),
            new Command.Close(job, Ending.exited(0)));

    assertThat(messages.stream().<Class<?>>map(Object::getClass))
        .containsAll(
            Stream.of(Report.class, Command.class)
                .flatMap(type -> Stream.of(type.getPermittedSubclasses()))
                .toList());
    assertThat(MessageCodec.decode(MessageCodec.encode(messages)))
        .usingRecursiveComparison()
        .isEqualTo(messages);
  }

  @Test
  void nothingElseIsEncoded() {
    assertThatThrownBy(() -> MessageCodec.encode(List.of(new StringBuilder())))
        .hasMessageContaining("not registered");
  }
}
