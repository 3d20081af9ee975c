//! Reads files side by side, if need be in other processes: no thread survives the overflow of a
//! stack or a lack of memory, and none can be stopped.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use textkin_collection::{Fault, Reading};
use textkin_corpus::Contents;
use textkin_session::Delivery;

use crate::pool::{Ended, Pool};
use crate::{Error, File};

const PATIENCE: Duration = Duration::from_secs(120);
/// The exit status of a reader that has run out of patience.
const OVERDUE: u8 = 3;

/// Who reads the files.
#[derive(Clone, Debug)]
#[must_use]
pub struct Readers {
    count: usize,
    program: Option<Arc<(PathBuf, Vec<OsString>)>>,
}

impl Readers {
    /// So many threads. A file on which a reader panics is skipped.
    pub fn new(count: usize) -> Self {
        Self { count, program: None }
    }

    /// Makes each a process that calls [`serve_as_reader`]. A file is then also skipped if it
    /// overflows a stack, exhausts the memory or takes over two minutes.
    pub fn in_processes(
        self,
        program: impl Into<PathBuf>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { program: Some(Arc::new((program.into(), arguments))), ..self }
    }

    pub(crate) fn read(
        &self,
        delivery: &mut Delivery,
        mut files: impl Iterator<Item = File>,
    ) -> Result<(), Error> {
        let mut pool = Pool::new(
            self.count,
            || None,
            |process, (readers, reading): (Self, Reading)| readers.read_one(process, reading),
        );
        loop {
            while let Some(seat) = pool.free_seat() {
                if let Some((from, reading)) = delivery.intake.next_reading() {
                    pool.give(seat, from, (self.clone(), reading))?;
                } else if let Some(file) = files.next() {
                    delivery.add(file.0)?;
                } else {
                    break;
                }
            }
            if pool.is_idle() {
                return Ok(());
            }
            if let Some(Ended { tag, output, .. }) = pool.wait() {
                delivery.intake.finish_reading(&tag, output.unwrap_or(Err(Fault::Crashed)))?;
            }
        }
    }

    fn start_process(&self) -> Option<Process> {
        let (program, arguments) = self.program.as_deref()?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        command.spawn().ok().map(Process)
    }

    fn read_one(&self, kept: &mut Option<Process>, reading: Reading) -> Result<Contents, Fault> {
        let Some(mut process) = kept.take().or_else(|| self.start_process()) else {
            return Ok(reading.run());
        };
        if let Some(contents) = process.ask(reading) {
            *kept = Some(process);
            return Ok(contents);
        }
        let status = process.0.wait().ok().and_then(|status| status.code());
        Err(if status == Some(OVERDUE.into()) { Fault::Overdue } else { Fault::Crashed })
    }
}

struct Process(Child);

impl Process {
    /// A file's bytes go in a message of their own, so that neither end needs a second copy.
    fn ask(&mut self, mut reading: Reading) -> Option<Contents> {
        let (bytes, pipe) = (swap_bytes(&mut reading, Vec::new()), self.0.stdin.as_mut()?);
        send(pipe, &postcard::to_allocvec(&reading).ok()?)?;
        send(pipe, &bytes)?;
        drop(bytes);
        postcard::from_bytes(&receive(self.0.stdout.as_mut()?)?).ok()
    }
}

fn swap_bytes(reading: &mut Reading, bytes: Vec<u8>) -> Vec<u8> {
    match reading {
        Reading::File(source, _) => std::mem::replace(&mut Arc::make_mut(source).bytes, bytes),
        Reading::Text { .. } => bytes,
    }
}

impl Drop for Process {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

fn send(pipe: &mut impl Write, message: &[u8]) -> Option<()> {
    pipe.write_all(&(message.len() as u64).to_le_bytes()).ok()?;
    pipe.write_all(message).and_then(|()| pipe.flush()).ok()
}

fn receive(pipe: &mut impl Read) -> Option<Vec<u8>> {
    let (mut length, mut message) = ([0; 8], Vec::new());
    pipe.read_exact(&mut length).ok()?;
    message.try_reserve_exact(u64::from_le_bytes(length).try_into().ok()?).ok()?;
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut message).ok()?;
    Some(message)
}

/// The other end of [`Readers::in_processes`]. End the process with the status that it returns.
pub fn serve_as_reader() -> ExitCode {
    let mut reader = Pool::new(
        1,
        || (),
        |(): &mut (), (request, bytes): (Vec<u8>, Vec<u8>)| {
            let mut reading = postcard::from_bytes::<Reading>(&request).ok()?;
            swap_bytes(&mut reading, bytes);
            postcard::to_allocvec(&reading.run()).ok()
        },
    );
    while let Some(request) = receive(&mut io::stdin()).zip(receive(&mut io::stdin())) {
        let start = Instant::now();
        if reader.give(0, (), request).is_err() {
            return ExitCode::FAILURE;
        }
        let reply = loop {
            match reader.wait() {
                Some(ended) => break ended.output.flatten(),
                None if start.elapsed() > PATIENCE => return ExitCode::from(OVERDUE),
                None => {}
            }
        };
        if reply.and_then(|reply| send(&mut io::stdout(), &reply)).is_none() {
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
