// Says in the owner's words whether the host is there, and if not, what is missing.
import type { Connection } from "../worker/host";

export interface Diagnosis {
  state: Connection["state"];
  label: string;
  tone: "good" | "warn" | "bad";
  problem?: string;
  cure?: string;
}

export async function diagnose(): Promise<Diagnosis> {
  const { connection } = await chrome.storage.session.get<{ connection?: Connection }>(
    "connection",
  );
  switch (connection?.state) {
    case "connected":
      return { state: "connected", label: "Connected", tone: "good" };
    case "version_mismatch":
      return {
        state: connection.state,
        label: "Versions differ",
        tone: "bad",
        problem: `The opencli program is version ${connection.hostVersion} and this extension is ${chrome.runtime.getManifest().version}. Run this, then reload the extension.`,
        cure: "opencli install",
      };
    case "disconnected":
      return {
        state: connection.state,
        label: "Not connected",
        tone: "bad",
        ...explain(connection.reason),
      };
    default:
      return { state: "connecting", label: "Connecting", tone: "warn" };
  }
}

function explain(reason: string): { problem: string; cure: string } {
  if (reason.includes("not found")) {
    return {
      problem: "This browser does not know the opencli program yet. Run this in a terminal.",
      cure: "opencli install",
    };
  }
  if (reason.includes("forbidden")) {
    return {
      problem:
        "The opencli program is registered for another copy of this extension, or your organization blocks it. Register it again.",
      cure: "opencli install",
    };
  }
  return {
    problem: "The opencli program stopped or could not start. This tells you why.",
    cure: "opencli doctor",
  };
}
