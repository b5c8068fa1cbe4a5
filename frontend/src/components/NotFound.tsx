import { Button } from "@mantine/core";
import { Link } from "wouter";
import { usePageTitle } from "../layout/usePageTitle";
import { Notice } from "./Notice";

export function NotFound({ message }: { message: string }) {
  usePageTitle("Not found");
  return (
    <Notice title="Not found" message={message}>
      <Button component={Link} href="/" variant="default">
        Go to the sweeps
      </Button>
    </Notice>
  );
}
