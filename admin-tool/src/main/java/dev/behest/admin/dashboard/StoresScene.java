package dev.behest.admin.dashboard;

import dev.behest.admin.home.Stores;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.util.List;

/** All the stores that a command sees. */
record StoresScene(Stores stores) implements Scene {
  @Override
  public List<Records.Job> jobs() throws IOException {
    return stores.jobsOnceMore();
  }

  @Override
  public List<Server.Client> clients() throws IOException {
    return stores.askOwners(store -> store instanceof Server server ? server.clients() : List.of());
  }

  @Override
  public <T> T ask(JobId job, Stores.JobQuestion<T> question) throws IOException {
    return stores.askAbout(job, question);
  }
}
